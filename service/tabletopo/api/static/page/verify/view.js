// Where a player checks that a round was fixed in advance, and finds their table's board.
import { useEffect } from "preact/hooks";
import { useAnswer } from "../client/answers.js";
import { post } from "../client/api.js";
import { Failure } from "../client/failure.js";
import { TableBoards } from "../event/boards.js";
import { revealIn } from "../event/reveal-links.js";
import { html } from "../parts/html.js";
import { FailureNotice, Loading } from "../parts/notices.js";
import { address, fragment, go } from "../shell/address.js";
import { HeldFiles, heldAnnouncement, heldReveal } from "./held.js";
import { Intake, useIntake } from "./intake.js";
import { Limits, Verdict } from "./verdict.js";

/** @typedef {import("../event/boards.js").OpenedRound} OpenedRound */

export function VerifyView() {
  const intake = useIntake();
  useEffect(() => {
    const linked = revealIn(fragment.value);
    if (!linked) return;
    heldReveal.set(linked);
    intake.clear();
    go({ view: "verify" }, { replace: true });
  }, [fragment.value]);

  const announcement = heldAnnouncement.value;
  const reveal = heldReveal.value;
  // Beside a file that was turned away, a verdict would seem to be about that file.
  const canCheck = announcement && reveal && !intake.refusal && !revealIn(fragment.value);
  return html`
    <div class="narrow stack">
      <section class="card">
        <h1>Verify a round</h1>
        <p>Check that the organiser fixed this round in advance. It takes two files, in either order.</p>
        <${HeldFiles} />
        <${Intake} ...${intake} />
      </section>
      ${canCheck && html`<${Check} announcement=${announcement} reveal=${reveal} />`}
    </div>
  `;
}

/** @param {OpenedRound} round */
function Check(round) {
  const { announcement, reveal } = round;
  const { value, stale, failure, run } = useAnswer([announcement, reveal], (signal) =>
    post("/v1/tournaments/verify", { body: { announcement, reveal }, signal }).catch(explain),
  );
  if (failure) return html`<${FailureNotice} failure=${failure} retry=${run} />`;
  if (!value || stale) return html`<${Loading}>Checking…<//>`;
  if (!value.valid) return html`<${Verdict} verification=${value} ...${round} />`;
  const chooseTable = (/** @type {number} */ table) => go({ view: "verify", table }, { replace: true });
  return html`
    <${Verdict} verification=${value} ...${round} />
    <section class="card">
      <h2>What your table must have</h2>
      <${TableBoards} tables=${value.tables} number=${Number(address.value.table)} onChoose=${chooseTable} ...${round} />
    </section>
    <${Limits} ...${round} />
  `;
}

/**
 * Puts one sentence in place of a fault for every field of a file.
 * @param {unknown} error
 * @returns {never}
 */
function explain(error) {
  if (!(error instanceof Failure) || error.isPassing) throw error;
  const where = error.faults[0]?.where ?? "";
  const damaged = ["announcement", "reveal"].find((name) => where.startsWith(name));
  const cause = damaged
    ? `The ${damaged} has been edited, or is of a later version. Ask the organiser for it again.`
    : error.sentences[0];
  throw new Failure("invalid", `This could not be checked. ${cause}`);
}
