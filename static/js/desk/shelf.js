// What this browser remembers for one faction or side. It may refuse to, so nothing depends on it.

function shelf(storage) {
  const prefix = `admiralty:${document.querySelector("[data-shelf]").dataset.shelf}:`;
  return {
    get(key) {
      try {
        return JSON.parse(window[storage].getItem(prefix + key));
      } catch {
        return null;
      }
    },
    /** Null removes it. Returns whether it was kept. */
    set(key, value) {
      try {
        if (value === null) window[storage].removeItem(prefix + key);
        else window[storage].setItem(prefix + key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const lasting = shelf("localStorage");
export const thisTab = shelf("sessionStorage");
