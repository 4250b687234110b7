// Unpacks and starts the app. The stylesheet is all that it leaves in the document, so that the app can copy the
// page as it was shipped.
(async () => {
  /** @param {string} text */
  function explain(text) {
    const notice = document.createElement("p");
    notice.className = "start-up";
    notice.setAttribute("role", "alert");
    notice.textContent = text;
    document.getElementById("app")?.replaceChildren(notice);
  }

  /** @param {string} id */
  function unpack(id) {
    const text = atob(document.getElementById(id)?.textContent ?? "");
    const gzip = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) gzip[i] = text.charCodeAt(i);
    return new Response(new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip")));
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
    const [wasm, text, textContent] = await Promise.all([
      unpack("wasm").arrayBuffer(),
      unpack("glue").text(),
      unpack("css").text(),
    ]);
    document.head.append(Object.assign(document.createElement("style"), { id: "styles", textContent }));
    document.head.appendChild(Object.assign(document.createElement("script"), { text })).remove();
    await wasm_bindgen({ module_or_path: wasm });
  } catch (error) {
    explain(`Shardlab could not start. This copy may be damaged, or the browser too old. (${error})`);
    throw error;
  }
})();
