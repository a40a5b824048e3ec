/**
 * A lesson's frames have only its pupils' aliases. This fetches their real names, which the screens show in their place.
 *
 * @import {CommandBody, TableStatus, Tournament} from "../net/protocol.js"
 */

export class RealNames {
  /** @type {Record<string, string>} What to show for each name in a frame. No two are the same. */
  labels = {};
  /** @type {Set<string>} Found or not. One that wasn't is left as it is, so that the lesson goes on. */
  #lookedUp = new Set();
  /** @type {Record<string, string>} */
  #real = {};
  #fetches = 0;
  /** The number of the fetch that `#real` is from, since answers can come out of order. */
  #latest = 0;
  #fetchNames;

  /** @param {() => Promise<Record<string, string> | undefined>} fetchNames By alias, or nothing if it fails. */
  constructor(fetchNames) {
    this.#fetchNames = fetchNames;
  }

  /** @param {string[]} names */
  lacks(names) {
    return names.some((name) => !this.#lookedUp.has(name));
  }

  /** @param {string[]} names Fetches the whole list again, so a name that has been corrected or erased doesn't stay. */
  async learn(names) {
    const fetch = ++this.#fetches;
    const fetched = await this.#fetchNames();
    if (fetched && fetch > this.#latest) {
      for (const name of Object.keys(this.#real)) this.#lookedUp.delete(name);
      [this.#real, this.#latest] = [fetched, fetch];
    }
    const real = this.#real;
    for (const name of [...names, ...Object.keys(real)]) this.#lookedUp.add(name);
    // A computer player or the teacher may be called what a pupil really is, and screens tell people apart by name.
    const taken = new Set(Object.values(real));
    const numbered = (/** @type {string} */ name) => {
      let number = 2;
      while (taken.has(`${name} ${number}`)) number++;
      return [name, `${name} ${number}`];
    };
    this.labels = { ...Object.fromEntries([...taken].map(numbered)), ...real };
  }

  /** @param {string} name */
  #of = (name) => (Object.hasOwn(this.labels, name) ? this.labels[name] : name);

  /**
   * @param {Tournament} tournament
   * @returns {Tournament}
   */
  inTournament(tournament) {
    const { you, standings, tables, banned, shared_devices: sharing, school_class: isLesson } = tournament;
    if (!isLesson) return tournament;
    return {
      ...tournament,
      you: you && this.#of(you),
      standings: standings.map((row) => ({ ...row, name: this.#of(row.name) })),
      tables: tables.map((table) => ({ ...table, players: table.players.map(this.#of) })),
      banned: banned.map(this.#of),
      shared_devices: sharing.map((names) => names.map(this.#of)),
    };
  }

  /** @param {TableStatus[]} tables */
  inTables(tables) {
    return tables.map((table) => ({
      ...table,
      seats: table.seats.map((seat) => ({ ...seat, name: this.#of(seat.name) })),
    }));
  }

  /**
   * @param {CommandBody} command
   * @returns {CommandBody} With the alias of any entrant that the organiser names in it.
   */
  withAlias(command) {
    const [kind, name] = Object.entries(command)[0];
    const alias = Object.keys(this.labels).find((each) => this.labels[each] === name);
    return alias && ["Kick", "Ban", "Unban"].includes(kind) ? { [kind]: alias } : command;
  }
}
