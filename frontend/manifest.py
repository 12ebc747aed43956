"""What a phone needs to install the site. Not a static file, as the icons' names hold hashes."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.views.decorators.http import require_safe

CHROME = "#0f4733"
ICONS = ("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"frontend/lib/icons/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    description = {
        "id": "/",
        "name": "FreeCell",
        "short_name": "FreeCell",
        "start_url": "/",
        "display": "standalone",
        "background_color": CHROME,
        "theme_color": CHROME,
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")
