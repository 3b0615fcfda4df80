// Browsers start no workers from file://, so Material's search runs in a hidden frame there.
// Material's own worker knows of this arrangement by the name `IFrameWorker`.

class IFrameWorker extends EventTarget {
  /** @param {string} url */
  constructor(url) {
    super();
    const frame = document.body.appendChild(document.createElement("iframe"));
    frame.hidden = true;
    this.scope = /** @type {Window} */ (frame.contentWindow);
    // Firefox replaces a new frame's document unless it has been written to.
    this.scope.document.open().close();
    Object.assign(this.scope, {
      /** @param {unknown} data */
      postMessage: (data) => this.dispatchEvent(new MessageEvent("message", { data })),
      /** @param {string[]} urls */
      importScripts: async (...urls) => {
        for (const src of urls) await this.load(src);
      },
    });
    this.started = this.load(url);
  }

  /** @param {string} src */
  load(src) {
    const page = this.scope.document;
    return new Promise((onload, onerror) => {
      page.head.append(Object.assign(page.createElement("script"), { src, onload, onerror }));
    });
  }

  /** @param {unknown} data */
  postMessage(data) {
    this.started.then(() => this.scope.dispatchEvent(new MessageEvent("message", { data })));
  }
}

if (location.protocol === "file:") Object.assign(window, { IFrameWorker, Worker: IFrameWorker });
