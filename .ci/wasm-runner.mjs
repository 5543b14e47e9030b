// Runs a test binary that was built for wasm32-unknown-unknown. It cannot print; a panic is a trap.
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
console.log(process.exitCode === 0 ? "passed on WebAssembly" : "failed on WebAssembly");
