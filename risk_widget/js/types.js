// The types that Python does not define. messages.js has those that it does.

/** @import { Requests } from "./messages.js" */

/** @typedef {[number, number]} Point */
/** @typedef {import("./messages.js").Position["phase"]} Phase */
/** @typedef {Record<string, any>} Rules The six classic options, and any other that is not at its default. */
/** @typedef {Omit<import("./messages.js").Hint, "text">} Sketch A plan, as the map shows it. */
/**
 * A function that sends a request, with the fields that Python expects of it.
 * @template [Result=any]
 * @typedef {<T extends keyof Requests>(type: T, fields?: Requests[T], buffers?: ArrayBuffer[]) => Promise<Result>} Ask
 */
/**
 * The part of anywidget's model that we use.
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(content: object, callbacks?: object, buffers?: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: (...args: any[]) => void) => void} on
 * @property {any} [widget_manager]
 */
/** @typedef {{el: HTMLElement, signal: AbortSignal}} Placement */
/** @typedef {{getWidget: (reference: string) => Promise<{render: (at: Placement) => Promise<void>}>}} Host */
/** @typedef {Placement & {model: Model, host?: Host}} RenderContext A guest's page has no host. */

export {};
