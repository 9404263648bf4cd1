// Numbers and names in words.

export const whole = d3.format(",d");
export const percent = d3.format(".0%");

export function decimal(value) {
  return value === null
    ? "–"
    : value
        .toFixed(2)
        .replace(/^-(0\.00)$/, "$1")
        .replace("-", "−");
}

export function significant(value) {
  return value === null ? "–" : d3.format(",.3~g")(value).replace(/^-/, "−");
}

export function counted(count, noun, plural = `${noun}s`) {
  return `${whole(count)} ${count === 1 ? noun : plural}`;
}

function powerOfTen(exponent) {
  return `10${[...String(exponent)].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[sign] ?? "⁻").join("")}`;
}

// One too small for a double is 0, and is read from its logarithm if it has one.
export function probability(value, logarithm = null) {
  if (value === null) return "–";
  if (value >= 0.001) return value.toPrecision(2);
  if (value === 0 && logarithm === null) return `< ${powerOfTen(-300)}`;
  const digits = value > 0 ? Math.log10(value) : logarithm / Math.LN10;
  const [lead, carry] = (10 ** (digits - Math.floor(digits))).toExponential(1).split("e");
  return `${lead} × ${powerOfTen(Math.floor(digits) + Number(carry))}`;
}

export function equated(symbol, value, logarithm = null) {
  const text = probability(value, logarithm);
  return `${symbol} ${text.startsWith("<") ? text : `= ${text}`}`.replaceAll(" ", "\u00a0");
}

function lettersOf(text) {
  return Array.from(new Intl.Segmenter().segment(text), (part) => part.segment);
}

// Without its middle, since long names often differ only at one end.
export function shortened(text, length) {
  const letters = lettersOf(text);
  if (letters.length <= length) return text;
  const tail = Math.floor(length / 3);
  return `${letters.slice(0, length - tail - 1).join("")}…${letters.slice(-tail).join("")}`;
}

// The same for a list. Names that would look alike keep the part where they begin to differ.
export function shortNames(names, length) {
  const short = names.map((name) => shortened(name, length));
  return names.map(lettersOf).map((letters, k, all) => {
    const twins = all.filter((_, j) => short[j] === short[k]);
    if (twins.length === 1) return short[k];

    const head = Math.floor(length / 2) - 1;
    const differs = letters.findIndex((letter, at) => twins.some((twin) => twin[at] !== letter));
    const from = Math.max(head, differs - 2);
    return `${letters.slice(0, head).join("")}…${letters.slice(from, from + head).join("")}…`;
  });
}

// One of the library's messages. The name of a method keeps its small letter.
export function sentence(message, methods) {
  const isWord = /^[a-z]+ /.test(message) && !methods.includes(message.split(" ")[0]);
  const text = isWord ? message[0].toUpperCase() + message.slice(1) : message;
  return text.endsWith(".") ? text : `${text}.`;
}

// As a POSIX shell reads one word. A control character would not survive copying, so is spelt out.
export function shellWord(word) {
  if (/^[\w%+,./:@-][\w%+,./:=@-]*$/.test(word)) return word;
  if (!/\p{Cc}/u.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
  const octal = (byte) => `\\${byte.toString(8).padStart(3, "0")}`;
  const spelt = (letter) => Array.from(new TextEncoder().encode(letter), octal).join("");
  return `$'${word.replace(/[\p{Cc}'\\]/gu, spelt)}'`;
}
