// What is done to a code block, by its language and its directives. A check throws if it fails.
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { requireExcerpt, requireShape, requireText } from "./compare.mjs";
import type { Block, Page } from "./page.mjs";

export interface Desk {
    page: Page;
    folder: string; // The page's own, where its commands run.
    shaders: string; // Every page's WGSL gathers here, since Tint is slow to start.
    given: string; // The C declarations so far.
}

type Check = (block: Block, desk: Desk) => Promise<void>;

const directives = ["given", "top level", "from", "file", "before", "output", "fails", "unchecked"];
const commandLimitMs = 120_000;
const compile = `cc -std=c11 -Wall -Wextra -Wpedantic -Werror -Wno-missing-field-initializers \
    $(pkg-config --cflags skirl)`;
const asFragment = "-fsyntax-only -Wno-unused -Wno-return-type";

function shell(script: string, desk: Desk): Promise<{ ok: boolean; out: string; all: string }> {
    const options = { cwd: desk.folder, timeout: commandLimitMs };
    return new Promise((resolve) => {
        const child = execFile("bash", ["-euo", "pipefail", "-c", script], options, (e, out, err) =>
            resolve({ ok: !e, out, all: out + err }),
        );
        child.stdin?.end();
    });
}

async function run(script: string, desk: Desk, mustFail = false): Promise<void> {
    const { ok, all } = await shell(script, desk);
    if (ok === mustFail) {
        throw new Error(`${mustFail ? "it did not fail" : "it failed"}:\n${all}`);
    }
}

function save(path: string, text: string): void {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
}

function fragmentSource(block: Block, desk: Desk): string {
    const headers = readdirSync("include/skirl").map((name) => `skirl/${name}`);
    const isTopLevel = block.directives.has("top level");
    const type = /\breturn;/.test(block.text) ? "void" : "int";
    return [
        ...[...headers, "math.h", "stdio.h", "stdlib.h", "string.h"].map((h) => `#include <${h}>`),
        "skirl_world *world;",
        "float seconds;",
        desk.given,
        isTopLevel ? "" : `${type} snippet(void) {`,
        `#line ${block.line + 1} "${desk.page.path}"`,
        block.text,
        isTopLevel ? "" : "}",
    ].join("\n");
}

const checkC: Check = async (block, desk) => {
    const isProgram = block.text.includes("int main(");
    save(join(desk.folder, ".snippet.c"), isProgram ? block.text : fragmentSource(block, desk));
    // A program with a file name is built and run by the page's own commands.
    const link = "$(pkg-config --libs skirl) -lm";
    await (isProgram && !block.directives.has("file")
        ? run(`${compile} .snippet.c -o .snippet ${link}; ./.snippet`, desk)
        : run(`${compile} ${asFragment} .snippet.c`, desk));
};

const checkScene: Check = async (block, desk) => {
    save(join(desk.folder, ".snippet.holo"), block.text);
    await run("skirl check --strict .snippet.holo", desk, block.directives.has("fails"));
};

const gatherShader: Check = async (block, desk) => {
    const text = `${block.text}${block.directives.get("given") ?? ""}\n`;
    save(join(desk.shaders, `${desk.page.path}-${block.line}.wgsl`), text);
};

const checkOutput: Check = async (block, desk) => {
    const { out, all } = await shell(`export FULL_SIZE=1; ${block.directives.get("output")}`, desk);
    if (block.language === "json") {
        requireShape(JSON.parse(block.text), JSON.parse(out));
    } else {
        requireText(block.text, all);
    }
};

const checkExcerpt: Check = async (block) =>
    requireExcerpt(block.text, readFileSync(block.directives.get("from") ?? "", "utf8"));

// A saved file of any other language counts as checked by the commands after it.
const requireLaterCommands: Check = async (block, { page }) => {
    const uses = (other: Block) => other.language === "sh" && other.line > block.line;
    if (!block.directives.has("file") || !page.blocks.some(uses)) {
        throw new Error("nothing checks this block; see scripts/check_docs.sh");
    }
};

const byLanguage: Record<string, Check> = {
    c: checkC,
    holo: checkScene,
    wgsl: gatherShader,
    sh: (block, desk) => run(block.text, desk, block.directives.has("fails")),
};

export async function checkBlock(block: Block, desk: Desk): Promise<void> {
    const unknown = [...block.directives.keys()].find((name) => !directives.includes(name));
    if (unknown) {
        throw new Error(`there is no directive "${unknown}"`);
    }
    const { given, before, file, from, output, unchecked } = Object.fromEntries(block.directives);
    if (given && block.language === "c") {
        desk.given += `${given}\n`;
    }
    if (before) {
        await run(before, desk);
    }
    if (file) {
        save(join(desk.folder, file), block.text);
    }
    if (!unchecked) {
        const check = from ? checkExcerpt : output ? checkOutput : byLanguage[block.language];
        await (check ?? requireLaterCommands)(block, desk);
    }
}
