/**
 * Reads a deal's number as a person types it, by the pattern and the range that the server sent.
 * @param {DealNumberRule} rule
 * @param {string} typed
 * @returns {number | Refusal}
 */
export function readDealNumber(rule, typed) {
  const text = typed.trim().slice(0, rule.longest).normalize("NFKC").replaceAll("−", "-");
  const match = new RegExp(`^(?:${rule.pattern})$`).exec(text);
  const number = match ? Number(match[1] + match[2].replace(/\D/g, "")) : 0;
  if ((number >= 1 && number <= rule.last) || rule.others.includes(number)) return number;
  return { reason: "bad_deal", message: rule.refusal.replace("{text}", () => text) };
}
