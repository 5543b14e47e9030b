export default function start(from: { module_or_path: WebAssembly.Module }): Promise<unknown>;
