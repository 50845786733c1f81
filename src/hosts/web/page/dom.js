// Finds and makes elements.

/** @param {string} id of an element that index.html has */
export const element = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** Whether the page is a part of another, such as a course site's. */
export const isFramed = window !== top;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function build(tag, properties, ...children) {
  const built = Object.assign(document.createElement(tag), properties);
  built.append(...children);
  return built;
}
