"""The admin's titles and its first page."""

from django.contrib import admin

admin.site.site_header = "FreeCell admin"
admin.site.site_title = "FreeCell admin"
admin.site.index_title = "Curating"
admin.site.index_template = "admin/curation/home.html"
