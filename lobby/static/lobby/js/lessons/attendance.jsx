/**
 * For a lesson's teacher: who is missing, and the devices that wait for her to say which pupil each is.
 *
 * @typedef {{id: string, name: string, avatar: string, present: boolean}} Pupil
 * @typedef {{id: string, number: number, label: string}} WaitingDevice
 * @typedef {{pupils?: Pupil[], waiting?: WaitingDevice[], gone?: boolean}} Answer
 */

import { useState } from "#preact";
import { Avatar } from "../people/badges.jsx";
import { Dialog, Opener, closeDialog } from "../shared/dialog.jsx";
import { usePolling } from "../shared/hooks.js";
import { _, ngettext } from "../shared/i18n.js";
import { showNotice } from "../shared/notices.jsx";
import { Button, More, Name } from "../shared/parts.jsx";
import { request } from "../shared/request.js";

const POLL_MS = 2000;

/** @param {{code: string, present: number}} props It asks again as soon as the number who are present changes. */
export function Attendance({ code, present }) {
  const [{ pupils, waiting, gone }, setAnswer] = useState(/** @type {Answer} */ ({}));
  const ask = (fields = {}) => request("api/lessons/attendance", new URLSearchParams({ code, ...fields }));
  usePolling(
    POLL_MS,
    async (wanted) => {
      const answer = await ask();
      if (wanted() && (answer.pupils || answer.gone)) setAnswer(answer);
    },
    present,
  );
  if (gone)
    return (
      <p id="attendance" class="panel quiet">
        {_("The class's teacher can log in to see who is missing.")}
      </p>
    );
  if (!pupils) return null;

  /** @type {(device: WaitingDevice, pupil: string) => Promise<void>} */
  const identify = async (device, pupil) => {
    closeDialog();
    const answer = await ask({ device: device.id, pupil });
    if (answer.error) showNotice(answer.error, "problem");
    else setAnswer(answer);
  };
  const missing = pupils.filter((pupil) => !pupil.present);
  return (
    <section id="attendance" class="panel">
      <div class="buttons" aria-live="polite">
        {waiting?.map((device) => (
          <Opener
            key={device.id}
            kind="primary sea"
            words={_("Who has number {number}?", { number: device.number })}
            dialog={<DeviceDialog device={device} pupils={pupils} identify={(pupil) => identify(device, pupil)} />}
          />
        ))}
      </div>
      <h2>
        {missing.length
          ? ngettext("{count} pupil is missing", "{count} pupils are missing", missing.length)
          : _("Everyone is here")}
      </h2>
      {missing.length > 0 && (
        <ul class="roster">
          {missing.map((pupil) => (
            <li key={pupil.id}>
              <div>
                <Avatar of={pupil} />
                <Name name={pupil.name} />
              </div>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

/** @param {{device: WaitingDevice, pupils: Pupil[], identify: (pupil: string) => unknown}} props */
function DeviceDialog({ device: { number, label }, pupils, identify }) {
  /** @param {Pupil} pupil */
  const choose = ({ id, name }) =>
    confirm(_("Is number {number} {name}? That device will know them from now on.", { number, name })) && identify(id);
  const buttons = (/** @type {boolean} */ present) => (
    <div class="buttons">
      {pupils
        .filter((pupil) => pupil.present === present)
        .map((pupil) => (
          <button key={pupil.id} class="plain" onClick={() => choose(pupil)}>
            <Avatar of={pupil} />
            <Name name={pupil.name} />
          </button>
        ))}
    </div>
  );
  return (
    <Dialog name="waiting-device" title={_("Who has number {number}?", { number })}>
      <p>
        {_("Choose a pupil only if you can see this number on their screen.")} <small translate={false}>{label}</small>
      </p>
      {buttons(false)}
      {pupils.some(({ present }) => present) && <More label={_("Someone who is already here")}>{buttons(true)}</More>}
      <Button kind="link" words={_("Nobody in this class")} onClick={() => identify("")} />
    </Dialog>
  );
}
