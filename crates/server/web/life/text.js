// Changing text in place.

/**
 * Equal text is left alone, so that a selection stays and a screen reader says nothing twice.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
