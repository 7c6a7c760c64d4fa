"""What every app shares: helpers for forms, pages and the API, and the registries."""
