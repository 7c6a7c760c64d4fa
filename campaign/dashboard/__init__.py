"""The pages that gather from every app, and the server that runs them all."""
