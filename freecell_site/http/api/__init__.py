"""What every REST endpoint shares: JSON, errors and the OpenAPI schema."""
