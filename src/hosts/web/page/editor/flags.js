// The editor's fields, which are the flags of `bench`.

import * as program from "cuberace";
import { browser } from "../browser.js";
import { element } from "../dom.js";
import { flagsWhere, joinFlags } from "../navigation.js";

/** These flags have a field of their own, with what it holds at first. */
const FLAG_FIELDS = { cubes: "10k", batch: "", mode: "" };

/** @param {string} name */
const flagField = name => /** @type {HTMLInputElement} */ (element(`flag-${name}`));

/** @param {string} query as in an address */
export function fillFlagFields(query) {
  const flags = new URLSearchParams(flagsWhere(query, name => program.isFlag(name) && !["edit", "bench"].includes(name)));
  for (const [name, atFirst] of Object.entries(FLAG_FIELDS)) {
    flagField(name).value = flags.getAll(name).join(",") || atFirst;
    flags.delete(name);
  }
  flagField("more").value = [...flags].map(([name, value]) => `--${name.replace(/^-+/, "")} ${value}`.trim()).join(" ");
  element("more-fields").toggleAttribute("open", Boolean(flagField("mode").value || flagField("more").value));
}

/** @returns {[string, string][]} */
export function readFlagFields() {
  const [before, ...others] = ` ${flagField("more").value}`.split(/\s+(?:--|[–—])/);
  if (before.trim()) throw `More flags are written as on the command line, such as --motion objects. “${before.trim()}” is not.`;
  return [
    ...Object.keys(FLAG_FIELDS).map(name => [name, flagField(name).value.trim()]).filter(([, value]) => value),
    ...others.map(flag => flag.trim().match(/^([^\s=]*)[\s=]*["']?(.*?)["']?$/)?.slice(1) ?? []),
  ].map(([name, value]) => [name, value]);
}

/**
 * Fails with the command line's message if a flag is wrong.
 * @param {[string, string][]} flags
 */
export function checkFlags(flags) {
  const address = new program.Address(browser, ["bench", ...flags.map(([name]) => name)], ["", ...flags.map(([, value]) => value)]);
  const ignored = address.ignored();
  address.free();
  if (ignored.length > 0) throw `The page has no flag --${ignored[0]} here.`;
}

/** @param {[string, string][]} flags */
export const editorFlags = flags => joinFlags("edit", new URLSearchParams(flags).toString().replaceAll("%2C", ","));
