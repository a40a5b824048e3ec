/**
 * The chat: beside the table on a wide screen, and behind a button with an unread count on a narrow one.
 *
 * @import {Say} from "../net/protocol.js"
 */

import { useLayoutEffect, useRef, useState } from "#preact";
import { PHRASES, PHRASE_PICTURES, chatText } from "../narration/event-text.js";
import { Avatar } from "../people/badges.jsx";
import { isForNonReaders } from "../room/room-model.js";
import { useRoom } from "../room/room-view.js";
import { Dialog, Opener } from "../shared/dialog.jsx";
import { Form, TextInput } from "../shared/fields.jsx";
import { classes, useChange } from "../shared/hooks.js";
import { _, ngettext } from "../shared/i18n.js";
import { Button, Icon, IconButton, Name } from "../shared/parts.jsx";
import { isHidden, isMuted, mutedNames, setMuted } from "./mutes.js";

const NEAR_THE_END_PX = 40;

export function ChatToggle() {
  const { view, room } = useRoom();
  const [{ open }, unread] = [view.chat, view.chat.unread.value];
  const label = unread ? ngettext("Chat, {count} unread", "Chat, {count} unread", unread) : _("Chat");
  return (
    <button
      id="chat-toggle"
      class="round"
      aria-label={label}
      aria-expanded={open.value}
      aria-controls="sidebar"
      onClick={() => (open.value = !open.value)}
    >
      {isForNonReaders(room) && room.settings.chat !== "off" ? <span class="emoji">😀</span> : <Icon name="chat" />}
      {unread > 0 && (
        <span id="unread" class="count">
          {unread}
        </span>
      )}
    </button>
  );
}

export function Chat() {
  const { view, room, send } = useRoom();
  const { open, unread } = view.chat;
  const [mode, pictures] = [room.settings.chat, isForNonReaders(room)];
  const log = useRef(/** @type {HTMLOListElement | null} */ (null));
  const scrolledUp = useRef(false);
  const unseen = unread.value;
  useLayoutEffect(() => {
    if (!scrolledUp.current) log.current?.scrollTo(0, log.current.scrollHeight);
    if (unseen && log.current?.offsetParent) unread.value = 0;
  });
  useChange(open.value, () => {
    const opener = document.activeElement;
    if (!open.value) return;
    log.current?.focus();
    return () => opener instanceof HTMLElement && opener.focus();
  });
  const close = () => (open.value = false);
  const phrases = /** @type {[NonNullable<Say["phrase"]>, string][]} */ (Object.entries(mode === "off" ? {} : PHRASES));
  return (
    <section
      class={classes({ "panel chat": true, open: open.value })}
      onKeyDown={(key) => key.key === "Escape" && !key.isComposing && close()}
    >
      <header>
        <h2>{_("Chat")}</h2>
        <Opener words={_("Mute")} kind="link" dialog={<MuteDialog />} />
        <IconButton id="chat-close" icon="close" label={_("Close")} onClick={close} />
      </header>
      <ol
        ref={log}
        id="chat-log"
        tabIndex={0}
        aria-label={_("Messages")}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
          (scrolledUp.current = scrollHeight - scrollTop - clientHeight > NEAR_THE_END_PX)
        }
      >
        {view.model.value.chat
          .filter((line) => !isHidden(line, room))
          .map((line) => (
            <li key={line.seq} data-colour={line.colour}>
              {pictures && line.phrase && (
                <span class="emoji" aria-hidden="true">
                  {PHRASE_PICTURES[line.phrase]}
                </span>
              )}
              <bdi class="speaker" translate={!line.name}>
                {line.name ?? _("Someone")}
              </bdi>{" "}
              <bdi>{chatText(line)}</bdi>
            </li>
          ))}
      </ol>
      {mode === "off" && <p class="quiet">{_("Chat is off in this room.")}</p>}
      <div id="phrases">
        {phrases.map(([phrase, words]) =>
          pictures ? (
            <button
              class="reaction"
              aria-label={words}
              title={words}
              onClick={() => [send({ Say: { phrase } }), close()]}
            >
              {PHRASE_PICTURES[phrase]}
            </button>
          ) : (
            <Button kind="chip" words={words} data-repeatable onClick={() => send({ Say: { phrase } })} />
          ),
        )}
      </div>
      {mode === "free" && <MessageForm />}
    </section>
  );
}

function MessageForm() {
  const { send } = useRoom();
  const [text, setText] = useState("");
  const say = async () => {
    setText("");
    if (await send({ Say: { text } })) setText((typed) => typed || text);
  };
  return (
    <Form kind="inline" onSubmit={() => text.trim() && say()}>
      <TextInput
        id="chat-text"
        maxLength={1000}
        enterKeyHint="send"
        aria-label={_("Message")}
        placeholder={_("Message")}
        value={text}
        onChange={setText}
        // In Safari, the Enter that confirms an input method's text has `isComposing` false, and only code 229 marks it.
        onKeyDown={(key) => key.key === "Enter" && !key.isComposing && key.keyCode === 229 && key.preventDefault()}
      />
      <button class="plain">{_("Send")}</button>
    </Form>
  );
}

function MuteDialog() {
  const { room } = useRoom();
  const people = [...room.seats.filter((seat) => !seat.level), ...room.watchers].map(({ name }) => name);
  const names = new Set([null, ...people, ...mutedNames(room)].filter((name) => name !== room.you));
  return (
    <Dialog name="mute" title={_("Mute")}>
      <p>{_("Pick whose messages to hide. They won't be told.")}</p>
      <div id="mutes" class="buttons">
        {[...names].map((name) => (
          <button
            key={name}
            class="chip"
            aria-label={_("Mute {name}", { name: name ?? _("Everyone") })}
            aria-pressed={isMuted(room, name)}
            onClick={() => setMuted(room, name, !isMuted(room, name))}
          >
            {name === null ? _("Everyone") : <Name name={name} />}
          </button>
        ))}
      </div>
    </Dialog>
  );
}

export function Reaction() {
  const { view, room } = useRoom();
  const line = view.chat.reaction.value;
  if (!line) return null;
  return (
    <div key={line.seq} id="reactions" aria-hidden="true">
      <Avatar of={[...room.seats, ...room.watchers].find(({ name }) => name === line.name)} />
      {PHRASE_PICTURES[line.phrase ?? ""]}
    </div>
  );
}
