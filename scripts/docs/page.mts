// A Markdown page as its checks see it: code blocks with their directives, links and headings.
import { readFileSync } from "node:fs";

export interface Block {
    line: number;
    language: string;
    text: string;
    // From the comments directly above it, such as <!-- from: examples/sparks.c -->.
    directives: Map<string, string>;
}

export interface Page {
    path: string;
    blocks: Block[];
    links: { line: number; target: string }[];
    anchors: Set<string>;
}

// As GitHub makes them.
function anchorOf(heading: string): string {
    return heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-");
}

function readDirectives(comments: string): Map<string, string> {
    const directives = new Map<string, string>();
    for (const [, name, value] of comments.matchAll(/<!--\s*([a-z ]+?)(?::(.*?))?\s*-->/gs)) {
        const earlier = directives.has(name) ? `${directives.get(name)}\n` : "";
        directives.set(name, earlier + (value ?? "").trim());
    }
    return directives;
}

export function readPage(path: string): Page {
    const source = readFileSync(path, "utf8");
    const lineAt = (index = 0) => source.slice(0, index).split("\n").length;
    const blocks: Block[] = [];
    const fence = /^((?: *<!--(?:(?!-->).)*-->\n)*)( *)```([^\n]*)\n(.*?)^\2```$/gms;
    const prose = source.replace(fence, (whole: string, comments, indent, language, text, at) => {
        blocks.push({
            line: lineAt(at + comments.length),
            language,
            text: text.replace(new RegExp(`^${indent}`, "gm"), ""),
            directives: readDirectives(comments),
        });
        return whole.replace(/[^\n]/g, "-");
    });
    // Code that is only indented has no language, and so no check.
    for (const { 0: text, index } of prose.matchAll(/(?<=^[^-\d\s].*\n\n) {4}\S.*/gm)) {
        blocks.push({ line: lineAt(index), language: "", text, directives: new Map() });
    }
    const links = [...prose.matchAll(/\]\((?!\w+:)([^)\s]+)\)/g)];
    const headings = [...prose.matchAll(/^#+ (.*)/gm)];
    return {
        path,
        blocks,
        links: links.map((link) => ({ line: lineAt(link.index), target: link[1] })),
        anchors: new Set(headings.map((heading) => anchorOf(heading[1]))),
    };
}
