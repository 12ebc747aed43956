"""The page that shows the OpenAPI schema."""

from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_replace
from django.utils.decorators import method_decorator
from drf_spectacular.views import SpectacularSwaggerSplitView


# Swagger UI styles its elements inline. Its scripts stay under the site's policy.
@method_decorator(csp_replace({"style-src": [SELF, UNSAFE_INLINE]}), name="dispatch")
class SchemaPage(SpectacularSwaggerSplitView):
    """The OpenAPI schema, to browse and try."""
