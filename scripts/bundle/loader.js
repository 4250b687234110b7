// Unpacks and starts the app. It follows wasm-bindgen's glue in the page's only script, and leaves the
// document untouched unless starting fails, so that the app can copy the page as it was shipped.
(async () => {
  /** @param {string} text */
  function explain(text) {
    const notice = document.createElement("p");
    notice.className = "start-up";
    notice.setAttribute("role", "alert");
    notice.textContent = text;
    document.getElementById("app")?.replaceChildren(notice);
  }

  /** @param {string} base64 */
  function unpack(base64) {
    const text = atob(base64);
    const gzip = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) gzip[i] = text.charCodeAt(i);
    return new Response(new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }

  for (const feature of ["WebAssembly", "DecompressionStream"]) {
    if (!Reflect.get(window, feature)) {
      explain(
        `Shardlab needs ${feature}, which this browser lacks or has switched off. ` +
          "Open this page in a current Chrome, Edge, Firefox or Safari.",
      );
      return;
    }
  }

  try {
    const wasm = await unpack(document.getElementById("wasm")?.textContent ?? "");
    await wasm_bindgen({ module_or_path: wasm });
  } catch (error) {
    explain(`Shardlab could not start. This copy may be damaged, or the browser too old. (${error})`);
    throw error;
  }
})();
