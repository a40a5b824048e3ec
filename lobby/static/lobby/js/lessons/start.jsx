/** The button on a class's page that makes its lesson. */

import { _ } from "../shared/i18n.js";
import { Button } from "../shared/parts.jsx";
import { goTo, stored } from "../shared/storage.js";

/** Tells the organiser's page not to ask again. If it were in the address, a link could make lessons. */
export const startTapped = stored("sessionStorage", "start-lesson", false);

/** @param {{schoolClass: string}} props */
export function StartLesson({ schoolClass }) {
  function start() {
    startTapped.set(true);
    goTo(`/tournament/new?class=${schoolClass}`);
  }
  return <Button id="start-lesson" words={_("Start a lesson")} onClick={start} />;
}
