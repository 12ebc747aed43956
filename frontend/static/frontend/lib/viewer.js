/**
 * The viewer is the account, guest or stranger for whom the server made this page.
 * @type {Viewer}
 */
export const viewer = JSON.parse(document.getElementById("viewer")?.textContent ?? '{"account": null}');
