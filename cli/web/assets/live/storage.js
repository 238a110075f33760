// What the browser keeps. The server keeps nothing.

// A browser may refuse its storage, or run out of it. Then values last until the page is reloaded.
class Store {
  #open;
  #prefix;
  #unsaved = new Map();

  constructor(open, prefix) {
    [this.#open, this.#prefix] = [open, prefix];
  }

  get(name) {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name);
    return this.#attempt((storage) => JSON.parse(storage.getItem(this.#prefix + name)));
  }

  // False if the value would not survive a reload.
  set(name, value) {
    this.#unsaved.set(name, value);
    return Boolean(
      this.#attempt((storage) => {
        storage.setItem(this.#prefix + name, JSON.stringify(value));
        return this.#unsaved.delete(name);
      }),
    );
  }

  remove(name) {
    this.#unsaved.delete(name);
    this.#attempt((storage) => storage.removeItem(this.#prefix + name));
  }

  clear() {
    for (const name of this.#names()) this.remove(name);
  }

  values() {
    return this.#names()
      .map((name) => this.get(name))
      .filter(Boolean);
  }

  #names() {
    const keys = (this.#attempt(Object.keys) ?? []).filter((key) => key.startsWith(this.#prefix));
    return [...new Set([...keys.map((key) => key.slice(this.#prefix.length)), ...this.#unsaved.keys()])];
  }

  #attempt(action) {
    try {
      return action(this.#open());
    } catch {
      return null;
    }
  }
}

export const tabState = new Store(() => sessionStorage, "page-1:"); // until the browser tab is closed
export const textStore = new Store(() => localStorage, "text-1:"); // until the student deletes it

export const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;
