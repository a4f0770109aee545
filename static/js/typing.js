// What the player has typed or chosen and not yet sent, and carrying it to a page's next load.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */
/** @typedef {{ name: string, value: string, checked: boolean }} Entry */
/** @typedef {{ name: string, start: number | null, end: number | null }} Caret */

const UNTYPED = ["hidden", "password", "file", "submit", "button", "range"];

/**
 * @param {ParentNode} parent
 * @returns {Field[]}
 */
export function fieldsIn(parent) {
  const all = /** @type {NodeListOf<Field>} */ (parent.querySelectorAll("input, textarea, select"));
  return [...all].filter((field) => !UNTYPED.includes(field.type));
}

/** @param {Field} field */
const isTickable = (field) => ["checkbox", "radio"].includes(field.type);

/**
 * What the field held as it was served.
 * @param {Field} field
 */
export function servedValue(field) {
  if (field instanceof HTMLSelectElement) {
    const options = [...field.options];
    return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
  }
  return isTickable(field) ? String(field.hasAttribute("checked")) : field.defaultValue;
}

/** @param {Field} field */
export function isTyped(field) {
  return (
    (isTickable(field) ? String(field.matches(":checked")) : field.value) !== servedValue(field)
  );
}

/**
 * For a form that stays on the page: what it holds no longer counts as typed and unsent.
 * @param {HTMLFormElement} form
 */
export function markAsSent(form) {
  for (const field of fieldsIn(form)) {
    if (field instanceof HTMLSelectElement) {
      const chosen = field.selectedOptions[0];
      for (const option of field.options) option.defaultSelected = option === chosen;
    } else if (isTickable(field)) field.toggleAttribute("checked", field.matches(":checked"));
    else field.defaultValue = field.value;
  }
}

/**
 * The same for a field in every drawing of its page.
 * @param {Field} field
 */
export function nameOf(field) {
  const own = field.dataset.key || field.id || field.name;
  const action = field.form?.getAttribute("action");
  // Forms that post to one address differ by their first hidden value, such as a faction's tag.
  const subject = field.form?.querySelector(
    "[type=hidden]:not([name=csrfmiddlewaretoken], [name=form_key], [name=drawn_from])",
  );
  const place = field.id || field.dataset.key ? [] : [action, subject?.getAttribute("value")];
  return own ? [own, ...place, isTickable(field) ? field.value : ""].join("|") : "";
}

/**
 * @param {Field[]} fields
 * @returns {Entry[]}
 */
export function entriesOf(fields) {
  return fields
    .filter((field) => nameOf(field) && isTyped(field))
    .map((field) => ({
      name: nameOf(field),
      value: field.value,
      checked: field.matches(":checked"),
    }));
}

/**
 * @param {ParentNode} parent
 * @param {Entry[]} entries
 * @returns {Field[]} those that were filled in
 */
export function fillIn(parent, entries) {
  const fields = new Map(fieldsIn(parent).map((field) => [nameOf(field), field]));
  return entries.flatMap(({ name, value, checked }) => {
    const field = fields.get(name);
    if (!field) return [];
    if (
      field instanceof HTMLSelectElement &&
      ![...field.options].some((it) => it.value === value)
    ) {
      return [];
    }
    if (isTickable(field)) Object.assign(field, { checked });
    else if (field.value !== value) field.value = value;
    return [field];
  });
}

/**
 * @param {ParentNode} parent
 * @returns {Caret | null}
 */
export function caretIn(parent) {
  const field = fieldsIn(parent).find((each) => each === document.activeElement);
  if (!field || !nameOf(field)) return null;
  const text = field instanceof HTMLSelectElement ? null : field;
  return {
    name: nameOf(field),
    start: text?.selectionStart ?? null,
    end: text?.selectionEnd ?? null,
  };
}

/**
 * @param {ParentNode} parent
 * @param {Caret | null} caret
 */
export function putCaret(parent, caret) {
  const field = fieldsIn(parent).find((each) => nameOf(each) === caret?.name);
  if (!caret || !field) return;
  field.focus({ preventScroll: true });
  if (caret.start === null || field instanceof HTMLSelectElement) return;
  if (field.selectionStart !== caret.start || field.selectionEnd !== caret.end) {
    field.setSelectionRange(caret.start, caret.end);
  }
}
