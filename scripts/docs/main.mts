// main.mjs SCRATCH PAGE...   Checks the pages' code blocks and links. See scripts/check_docs.sh.
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { checkBlock } from "./checks.mjs";
import { type Page, readPage } from "./page.mjs";

const [scratch, ...paths] = process.argv.slice(2);
const counts = { checked: 0, unchecked: 0, failed: 0 };

function fail(page: Page, line: number, message: string): void {
    console.error(`${page.path}:${line}: error: ${message}`);
    counts.failed++;
}

function checkLinks(page: Page): void {
    for (const { line, target } of page.links) {
        const [file, anchor] = target.split("#");
        const path = file ? join(dirname(page.path), file) : page.path;
        if (!existsSync(path) || (anchor && !readPage(path).anchors.has(anchor))) {
            fail(page, line, `the link to ${target} leads nowhere`);
        }
    }
}

async function checkPage(page: Page): Promise<void> {
    const folder = join(scratch, "pages", page.path);
    mkdirSync(join(folder, "build"), { recursive: true });
    symlinkSync(join(scratch, "bin"), join(folder, "build", "bin"));
    const desk = { page, folder, shaders: join(scratch, "shaders"), given: "" };
    const start = performance.now();
    for (const block of page.blocks) {
        const reason = block.directives.get("unchecked");
        if (reason) {
            console.log(`${page.path}:${block.line}: not checked: ${reason}`);
        }
        await checkBlock(block, desk).then(
            () => counts[reason ? "unchecked" : "checked"]++,
            (error: Error) => fail(page, block.line, error.message),
        );
    }
    const seconds = (performance.now() - start) / 1000;
    if (seconds > 2) {
        console.log(`${page.path}: ${seconds.toFixed(0)} s`);
    }
    checkLinks(page);
}

async function work(): Promise<void> {
    for (let path = paths.shift(); path; path = paths.shift()) {
        await checkPage(readPage(path));
    }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
console.log(`${counts.checked} blocks checked, ${counts.unchecked} not, ${counts.failed} errors`);
process.exitCode = counts.failed > 0 ? 1 : 0;
