// The words of the interface.

import { config } from "kindof/dom";

const wished = [localStorage.getItem("kindof.locale"), ...navigator.languages, "en"];
export const locale = wished.map((tag) => tag?.slice(0, 2)).find((code) => code in config.locales);

const messages = config.locales[locale];
const plurals = new Intl.PluralRules(locale);

export const number = new Intl.NumberFormat(locale).format;
export const percent = new Intl.NumberFormat(locale, { style: "percent" }).format;

/** A message as a list of parts, so that its values may be elements. `n` picks the plural. */
export function phrase(key, values = {}) {
  const message = messages[key];
  const form = Array.isArray(message) ? message[plurals.select(values.n) === "one" ? 0 : 1] : message;
  const shown = (value) => (typeof value === "number" ? number(value) : value);
  return form.split(/[{}]/).map((part, index) => (index % 2 ? shown(values[part]) : part));
}

export const t = (key, values) => phrase(key, values).join("");

export const voterName = (voter) => messages[`voter.${voter}`] ?? voter;
