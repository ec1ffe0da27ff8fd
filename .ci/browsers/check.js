// Lists what the site uses that a browser of package.json's browserslist lacks, by MDN's data.
// The stylelint and ESLint plugins for this miss light-dark(), nesting and every new method.

import assert from "node:assert";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse } from "acorn";
import { full as walk } from "acorn-walk";
import browserslist from "browserslist";
import postcss from "postcss";

const require = createRequire(import.meta.url);
const { api, css, html, javascript } = require("@mdn/browser-compat-data");
const ROOT = new URL("../../", import.meta.url);
const TARGETS = browserslist(require("./package.json").browserslist).map((target) =>
  target.replace("ios_saf", "safari_ios").split(" "),
);

// Without these, a page is plainer and works as well.
const HARMLESS_NAMES = [
  "-webkit-", "-moz-", "autocapitalize", "autofocus", "cursor", "forced-color", "resize", "scrollbar-", "text-wrap",
  // These two only matter on a phone.
  "capture", "playsinline",
  // It turns off a feature that only some browsers have.
  "writingsuggestions",
  // These are used only where they exist.
  "navigator.userActivation", "navigator.vibrate",
  // The site brings its own, in static/vendor/.
  "BarcodeDetector",
];
const HARMLESS = new RegExp(`^:?(${HARMLESS_NAMES.join("|")})`);

/** The first target that lacks a feature. One that MDN does not list is taken to be old. */
function lacking(feature, { withPrefix = false } = {}) {
  const support = feature?.__compat?.support;
  const suffices = (version) => (entry) =>
    parseFloat(`${entry.version_added}`.replace("≤", "")) <= parseFloat(version) &&
    !(parseFloat(entry.version_removed) <= parseFloat(version)) &&
    !(entry.flags || entry.alternative_name || (entry.prefix && !withPrefix));
  const lacks = ([name, version]) => ![support[name]].flat().some(suffices(version));
  return support && TARGETS.find(lacks);
}

/** Source does not tell what a name belongs to, so it counts only if all its namesakes are new. */
function byName(groups, depth) {
  const found = new Map();
  const visit = (group, level) => {
    for (const [key, feature] of Object.entries(group)) {
      if (key === "__compat") continue;
      const name = key.replace(/_static$/, "");
      if (!found.has(name) || !lacking(feature)) found.set(name, feature);
      if (level < depth) visit(feature, level + 1);
    }
  };
  for (const group of groups) visit(group, 1);
  return found;
}

const GLOBALS = { ...javascript.builtins, ...api };
const METHODS = byName(Object.values(GLOBALS), 1);
const FUNCTIONS = byName([css.types], 3);
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function* declarationFeatures({ prop, value, parent }) {
  const withPrefix = parent.some((other) => other.prop === `-webkit-${prop}`);
  const property = css.properties[prop];
  yield [prop, property, { withPrefix }];
  for (const word of matches(value, /(?<![\w-])([a-z][\w-]*)/g)) {
    yield [`${prop}: ${word}`, property?.[word], { withPrefix }];
  }
  for (const name of matches(value, /([\w-]+)\(/g)) yield [`${name}()`, FUNCTIONS.get(name)];
  for (const unit of matches(value, /\d([a-z]+)\b/g)) yield [unit, css.types.length[unit]];
}

function* nodeFeatures(node) {
  if (node.type === "decl") return yield* declarationFeatures(node);
  if (node.type === "comment") return;
  if (node.parent.type === "rule") yield ["nesting", css.selectors.nesting];
  for (const name of matches(node.selector ?? "", /:([\w-]+)/g)) {
    yield [`:${name}`, css.selectors[name]];
  }
  if (node.type !== "atrule") return;
  const rule = css["at-rules"][node.name];
  yield [`@${node.name}`, rule];
  for (const name of matches(node.params, /\(([\w-]+)/g)) yield [name, rule?.[name]];
  if (/[<>]/.test(node.params)) yield ["range syntax", rule?.range_syntax];
}

function styleFeatures(text) {
  const used = [];
  postcss.parse(text).walk((node) => {
    for (const feature of nodeFeatures(node)) used.push([node.source.start.line, ...feature]);
  });
  return used;
}

function scriptFeatures(text) {
  const used = [];
  // Safari 16.0 has the syntax of 2022, but for the two things that are looked for below.
  walk(parse(text, { ecmaVersion: 2022, sourceType: "module", locations: true }), (node) => {
    const note = (name, feature) => used.push([node.loc.start.line, name, feature]);
    const called = node.type === "CallExpression" && node.callee.property?.name;
    // A single word, such as draw, is more likely the site's own than a rare interface's.
    if (/[A-Z]/.test(called) && !node.optional) note(`${called}()`, METHODS.get(called));
    if (node.type === "Identifier" && /^[A-Z]/.test(node.name)) note(node.name, GLOBALS[node.name]);
    if (node.type === "CallExpression" && /[A-Z]/.test(node.callee.name)) {
      note(`${node.callee.name}()`, api[node.callee.name] ?? api.Window[node.callee.name]);
    }
    if (node.type === "MemberExpression") {
      const [owner, name] = [node.object.name, node.property.name];
      const members = GLOBALS[{ navigator: "Navigator", document: "Document" }[owner] ?? owner];
      note(`${owner}.${name}`, members?.[`${name}_static`] ?? members?.[name]);
    }
    if (node.type === "StaticBlock") {
      note("static block", javascript.classes.static.initialization_blocks);
    }
    if (/\(\?<[=!]/.test(node.regex?.pattern)) {
      note("lookbehind", javascript.regular_expressions.lookbehind_assertion);
    }
  });
  return used;
}

function templateFeatures(text) {
  return [...text.matchAll(/<([a-z]+)([^<>]*)>/g)].flatMap(({ 1: tag, 2: rest, index }) => {
    const line = text.slice(0, index).split("\n").length;
    const element = html.elements[tag];
    const attributes = matches(rest.replace(/"[^"]*"|{[{%].*?[%}]}/g, ""), /\s([a-z]+)(?![\w-])/g);
    return [
      [line, `<${tag}>`, element],
      ...attributes.map((name) => [line, name, element?.[name] ?? html.global_attributes[name]]),
    ];
  });
}

function findings(read, text) {
  return read(text).flatMap(([line, name, feature, options]) => {
    const target = !HARMLESS.test(name) && lacking(feature, options);
    return target ? [`${line}: ${target.join(" ")} lacks ${name}`] : [];
  });
}

// MDN renames things now and then, and a name that is not found would pass in silence.
for (const [read, ...samples] of [
  [styleFeatures, "a{color:light-dark(red,tan)}", "a{color:color-mix(in srgb,red,tan)}"],
  [styleFeatures, "a{& b{}}", "a:popover-open{}", "@media (width<9em){}", "a{top:1lh}"],
  [styleFeatures, "a{user-select:none}", "@starting-style{}"],
  [scriptFeatures, "Object.groupBy()", "URL.canParse()", "a.showPopover()", "/(?<=a)b/"],
  [scriptFeatures, "class A { static {} }", "new OffscreenCanvas()"],
  [templateFeatures, "<div popover>", "<search>"],
]) {
  for (const sample of samples) assert(findings(read, sample).length, `${sample} goes unnoticed`);
}

for (const [folder, extension, read] of [
  ["static/css/", ".css", styleFeatures],
  ["static/js/", ".js", scriptFeatures],
  ["templates/", ".html", templateFeatures],
]) {
  const names = readdirSync(new URL(folder, ROOT), { recursive: true }).sort();
  for (const name of names.filter((each) => each.endsWith(extension))) {
    for (const finding of findings(read, readFileSync(new URL(folder + name, ROOT), "utf8"))) {
      console.log(`${folder}${name}:${finding}`);
      process.exitCode = 1;
    }
  }
}
