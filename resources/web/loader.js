// Unpacks the page's script and runs it. This is the only code that the page holds as plain text.
// It is no module, so the modules can call its functions.

/**
 * Return the bytes that some base64 stands for.
 * @param {string} base64
 */
function blobOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes]);
}

/**
 * Return the text that an element holds gzipped, in base64.
 * @param {string} id
 */
async function unpacked(id) {
  const packed = blobOf(document.getElementById(id)?.textContent ?? "");
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/**
 * Tell the visitor why there is no game.
 * @param {unknown} error
 */
function giveUp(error) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  const cause =
    "DecompressionStream" in window
      ? "This file may be damaged"
      : "It needs a browser from mid-2023 or later";
  notice.textContent = `The game could not start. ${cause}. (${error})`;
  notice.hidden = false;
  throw error;
}

// The page's security policy lets this one script run, by its hash.
unpacked("code").then((text) => {
  document.body.append(Object.assign(document.createElement("script"), { text }));
}, giveUp);
