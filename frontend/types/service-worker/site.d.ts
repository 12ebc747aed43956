/** `frontend/offline/views.py` defines this for the service worker. */
declare const SITE: { release: string; needsServer: string; lastDeal: number; difficulties: string[] };
