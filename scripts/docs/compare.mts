// Holds what a page shows against the real thing. Each function throws where they differ.

// Each line, less its indentation and a trailing comment, is in the source, in the same order.
export function requireExcerpt(shown: string, source: string): void {
    const squeeze = (text: string) => text.replace(/\s+/g, " ").trim();
    let rest = squeeze(source);
    for (const line of shown.split("\n")) {
        const isGap = /^\s*(#|\/\/|\/\*).*(…|\.\.\.)/.test(line);
        const code = isGap ? "" : squeeze(line.replace(/(?<=\S)\s+(# |\/\/ |\/\* ).*/, ""));
        const at = rest.indexOf(code);
        if (at < 0) {
            throw new Error(`the file does not go on with: ${code}`);
        }
        rest = rest.slice(at + code.length);
    }
}

// An ellipsis stands for anything, and runs of spaces for each other.
export function requireText(shown: string, printed: string): void {
    const escaped = shown.trim().replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    const pattern = escaped.replace(/\s*…\s*/g, ".*").replace(/\s+/g, "\\s+");
    if (!new RegExp(pattern, "s").test(printed)) {
        throw new Error(`the command printed this instead:\n${printed}`);
    }
}

function kindOf(value: unknown): string {
    return Array.isArray(value) ? "array" : value === null ? "null" : typeof value;
}

// The same keys and types. An array is judged by its first item.
export function requireShape(shown: unknown, real: unknown, place = "$"): void {
    if (kindOf(shown) !== kindOf(real)) {
        throw new Error(`${place} is ${kindOf(shown)} here, and ${kindOf(real)} in the output`);
    }
    if (Array.isArray(shown) && Array.isArray(real)) {
        if (shown.length > 0) {
            requireShape(shown[0], real[0], `${place}[0]`);
        }
    } else if (kindOf(shown) === "object") {
        const [ours, theirs] = [shown, real] as Record<string, unknown>[];
        for (const key of Object.keys({ ...ours, ...theirs })) {
            requireShape(ours[key], theirs[key], `${place}.${key}`);
        }
    }
}
