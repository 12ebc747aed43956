/**
 * Who this page was made for.
 * @type {Viewer}
 */
export const viewer = JSON.parse(document.getElementById("viewer")?.textContent ?? '{"account": null}');
