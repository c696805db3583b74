// The server words a fault for an event file. Where that would puzzle someone at the form, these are the form's words.

/** @type {{rule: string, where: RegExp, message: string}[]} */
const REWORDINGS = [
  {
    rule: "missing-field",
    where: /^rounds\[\d+]\.theme$/,
    message: "No theme has these pieces. Choose what each counts as.",
  },
  {
    rule: "invalid-field",
    where: /^rounds\[\d+]\.board$/,
    message: "That link is not of a saved board. Save the board under Battlefield, and use the link that it gets.",
  },
  {
    rule: "invalid-field",
    where: /^stock\[\d+]\.count$/,
    message: "Each count in the collection is a whole number, from 0 to 100,000.",
  },
  {
    rule: "beacon",
    where: /^beacon$/,
    message: "That is not the sort of value that the announced draw gives. Copy it as it was published.",
  },
];

/**
 * @param {Api["Fault"]} fault
 * @returns {Api["Fault"]}
 */
export function reworded(fault) {
  const rewording = REWORDINGS.find(({ rule, where }) => rule === fault.rule && where.test(fault.where ?? ""));
  return rewording ? { ...fault, message: rewording.message } : fault;
}
