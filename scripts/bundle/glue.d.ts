/** Defined by wasm-bindgen's glue: instantiates the module and runs the app's `main`. */
declare function wasm_bindgen(options: { module_or_path: BufferSource }): Promise<unknown>;
