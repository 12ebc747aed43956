/**
 * The viewer is the account, guest or stranger for whom the server made this page. On a cached page,
 * `device.js` has put the device's last viewer in its place.
 * @type {Viewer}
 */
export const viewer = JSON.parse(document.getElementById("viewer")?.textContent ?? '{"account": null}');
