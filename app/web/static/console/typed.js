// What staff have typed and not yet sent. It outlasts a redraw and a reload, until they sign out or close the tab.

const PREFIX = "typed ";

export const typed = (key) => sessionStorage.getItem(PREFIX + key);

export function setTyped(key, text) {
  try {
    sessionStorage.setItem(PREFIX + key, text);
  } catch {} // A full store must not stop the typing.
}

export function forgetTyped(prefix) {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX + prefix)) sessionStorage.removeItem(key);
}

export function kept(key, field) {
  field.value = typed(key) ?? field.value;
  field.addEventListener("input", () => setTyped(key, field.value));
  return field;
}

// Every named field of the form. `forgetTyped(`${key} `)` forgets them.
export function keptForm(key, form) {
  for (const field of form.querySelectorAll("[name]:not([type=file], :disabled)")) kept(`${key} ${field.name}`, field);
  return form;
}
