// Compiles every .wgsl file under the given folders with Tint, which is stricter than naga about
// uniformity and is what browsers use. A warning fails too.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { create } from "webgpu";

// Dawn finds no adapter on Debian's lavapipe.
const swiftShader = "/usr/lib/chromium/vk_swiftshader_icd.json";

function listShaders(folder: string): string[] {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const path = join(folder, entry.name);
        return entry.isDirectory() ? listShaders(path) : path.endsWith(".wgsl") ? [path] : [];
    });
}

async function compiles(device: GPUDevice, path: string): Promise<boolean> {
    const code = readFileSync(path, "utf8");
    device.pushErrorScope("validation");
    const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
    const error = await device.popErrorScope();
    for (const { lineNum, linePos, type, message } of messages) {
        console.error(`${path}:${lineNum}:${linePos}: ${type}: ${message}`);
        console.error(code.split("\n")[lineNum - 1] ?? "");
    }
    if (error && messages.length === 0) {
        console.error(`${path}: error: ${error.message}`);
    }
    return !error && messages.length === 0;
}

if (existsSync(swiftShader)) {
    process.env.VK_ICD_FILENAMES ??= swiftShader;
}
const gpu = create([]);
const adapter = await gpu.requestAdapter();
if (!adapter) {
    throw new Error("Dawn found no adapter; set VK_ICD_FILENAMES to a Vulkan driver that it takes");
}
const device = await adapter.requestDevice();
const shaders = process.argv.slice(2).flatMap(listShaders);
let failures = 0;
for (const path of shaders) {
    failures += (await compiles(device, path)) ? 0 : 1;
}
console.log(`${shaders.length - failures} of ${shaders.length} shaders compile`);
device.destroy();
// Dawn keeps Node's event loop alive for as long as `gpu` is referenced.
process.exit(failures === 0 && shaders.length > 0 ? 0 : 1);
