/**
 * What surrounds each screen of a room's page or a tournament's: the top bar, the sidebar, the dialogs and the notices.
 *
 * @import {ComponentChildren} from "#preact"
 * @import {Monitor} from "../net/monitor.js"
 * @import {RoomView} from "./room-view.js"
 */

import { Sentence } from "../cards/sentence.jsx";
import { Chat, ChatToggle, Reaction } from "../chat/chat.jsx";
import { unlockSound } from "../narration/sound.js";
import { speak } from "../narration/speech.js";
import { useVoiceNotice } from "../narration/voice-notice.js";
import { CurrentDialog, Opener, closeDialog, showDialog } from "../shared/dialog.jsx";
import { useChange } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Notices } from "../shared/notices.jsx";
import { Icon, IconButton } from "../shared/parts.jsx";
import { PREFIX, site } from "../shared/site.js";
import { LatestAsks } from "../table/caption.jsx";
import { Quiz } from "../table/quiz.jsx";
import { Table } from "../table/table.jsx";
import { Invitation, InviteDialog } from "./invitation.jsx";
import { Menu } from "./menu.jsx";
import { holdsUpRematch, isOwnTurn } from "./room-model.js";
import { RoomContext, isSolo } from "./room-view.js";
import { keepAwake } from "./wake-lock.js";

const TITLE = document.title;

/**
 * @param {object} props
 * @param {{view: RoomView, monitor: Monitor}} props.page
 * @param {string} props.screen The table is drawn here, and any other screen is among the children.
 * @param {ComponentChildren} props.children
 * @param {ComponentChildren} [props.menu] The menu's last items.
 * @param {ComponentChildren} [props.bar]
 * @param {string} [props.title] The tab's, unless something is awaited of the viewer.
 * @param {boolean} [props.awake] The screen stays on although the viewer is in no room.
 * @param {boolean} [props.bigScreen]
 */
export function Layout({ page: { view, monitor }, screen, children, menu, bar, title, awake, bigScreen }) {
  const { room } = view.model.value;
  const atTable = screen === "table";
  const inside = room && (atTable || screen === "waiting");
  const chatting = inside && !bigScreen && !isSolo(room);
  const prompt = room && (isOwnTurn(room) ? _("Your turn!") : holdsUpRematch(room) && _("Play again?"));
  const fullTitle = [prompt ? `🔔 ${prompt}` : (title ?? room?.code.toUpperCase()), TITLE].filter(Boolean).join(" · ");
  const [connection, lost] = [monitor.state.value, monitor.state.value === "lost"];
  useChange(null, unlockSound);
  useVoiceNotice(room);
  useChange(fullTitle, () => (document.title = fullTitle));
  useChange(awake ?? Boolean(room), () => keepAwake(awake ?? Boolean(room)));
  useChange(connection, () => (document.body.dataset.connection = connection));
  useChange(lost, () => lost && room && speak(_("The connection is lost. Wait a moment.")));
  useChange(screen, () => {
    document.body.dataset.screen = screen;
    if (screen !== "waiting") closeDialog();
    if (atTable) view.chat.open.value = false;
    scrollTo(0, 0);
  });
  const openMenu = (/** @type {Event} */ click) => {
    click.preventDefault();
    showDialog(<Menu>{menu}</Menu>);
  };
  return (
    <RoomContext.Provider value={{ view, room }}>
      <header class="bar">
        {/* Children tap the logo by accident, so during a game it opens the menu instead of leaving. */}
        <a id="brand" class="brand" href={`${PREFIX}/`} onClick={atTable ? openMenu : undefined}>
          <img src={site.icon} alt="" />
          <span>{_("Go Fish")}</span>
        </a>
        {atTable && bar}
        {inside && (
          <nav>
            {!room.tournament && !isSolo(room) && (
              <Opener kind="code-chip" dialog={<InviteDialog code={room.code} />}>
                <span class="visually-hidden">{_("Invite")}</span>{" "}
                <span translate={false}>{room.code.toUpperCase()}</span>
              </Opener>
            )}
            {chatting && <ChatToggle />}
            <IconButton icon="menu" label={_("Menu")} onClick={openMenu} />
          </nav>
        )}
      </header>
      <div id="connection-banner" role="alert" hidden={!lost}>
        <Icon name="offline" />{" "}
        <strong>{monitor.wasLive ? _("Not live. Reconnecting…") : _("Can't connect. Still trying…")}</strong>{" "}
        <span id="connection-reason">{monitor.reason.value}</span>
      </div>
      <div class="layout">
        <main>
          <RoomContext.Provider value={{ view, room: view.shown.value?.room ?? null }}>
            {atTable ? <Table /> : children}
          </RoomContext.Provider>
          <Announcements view={view} />
        </main>
        {room && (atTable || chatting) && (
          <aside id="sidebar" aria-label={_("Beside the table")}>
            {bigScreen && <Invitation code={room.code} title={_("Join the game")} />}
            {atTable && <LatestAsks />}
            {chatting && <Chat />}
          </aside>
        )}
      </div>
      <Notices />
      {room && <Reaction />}
      {room && <Quiz />}
      <CurrentDialog />
    </RoomContext.Provider>
  );
}

/** @param {{view: RoomView}} props */
function Announcements({ view }) {
  return (
    <div id="announcements" class="visually-hidden" role="log" aria-label={_("What is happening")}>
      {view.narrator.log.value.map(({ key, text, deck }) => (
        <p key={key}>
          <Sentence text={text} deck={deck} room={view.model.value.room} unseen />
        </p>
      ))}
    </div>
  );
}
