// This module calls the server's REST API. Paths are relative to `/api/v1/`.

import { newId } from "./ids.js";
import { confirmViewer } from "./viewer-check.js";

const TIMEOUT_MS = 15_000;
export const UNREACHABLE = "The server cannot be reached. Try again in a moment.";

/** This error means that a request failed. Its message is written for the player. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} [status] the HTTP status, if the server answered
   * @param {string} [reason] the server's code for the refusal
   */
  constructor(message, status, reason) {
    super(message);
    this.status = status;
    this.reason = reason;
  }
}

/**
 * @param {string} path
 * @returns {Promise<any>}
 */
export const get = async (path) => (await request(path, {})).answer;

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
export const post = async (path, body = {}, options = {}) => (await submit(path, body, options)).answer;

/**
 * @param {string} path
 * @param {object} body
 */
export const patch = (path, body) => post(path, body, { method: "PATCH", outlivePage: true });

/** @type {Map<string, string>} the idempotency key of each request that has had no answer */
const unanswered = new Map();

/**
 * Sends a POST that makes something. If its answer is lost, repeating the request gets that answer and makes nothing more.
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function make(path, body = {}) {
  const asked = path + JSON.stringify(body);
  const key = unanswered.get(asked) ?? newId();
  unanswered.set(asked, key);
  const answer = await post(path, body, { headers: { "Idempotency-Key": key } });
  unanswered.delete(asked);
  return answer;
}

/**
 * Sends a POST, and returns both the answer and whether it made something new.
 * @param {string} path
 * @param {object} body
 */
export function submit(path, body, { outlivePage = false, method = "POST", headers = {} } = {}) {
  return request(path, {
    method,
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
    keepalive: outlivePage,
  });
}

/** Waits until the server has confirmed a cached page's viewer. On any other page there is nothing to wait for. */
export const reachServer = () => confirmViewer().catch(() => Promise.reject(new ApiError(UNREACHABLE)));

/** The CSRF token is read each time, because signing in changes it. */
const csrfToken = () => new RegExp(`(?:^|; )${document.documentElement.dataset.csrfCookie}=([^;]*)`).exec(document.cookie)?.[1] ?? "";

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function request(path, options) {
  let response, answer;
  try {
    await confirmViewer();
    const headers = { ...options.headers, "X-CSRFToken": csrfToken() };
    response = await fetch(`/api/v1/${path}`, { ...options, headers, cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError(UNREACHABLE);
  }
  if (!response.ok) throw new ApiError(answer.message ?? UNREACHABLE, response.status, answer.reason);
  return { answer, isNew: response.status === 201 };
}

/**
 * Returns the message for a failed request. Any other error is a bug, and is thrown again.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof ApiError) return error.message;
  throw error;
}
