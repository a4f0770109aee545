const domNode = document.getElementById("api-docs");

window.SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  // With 150 rows open, Swagger UI draws only those on the screen, so the groups start closed.
  docExpansion: "none",
  validatorUrl: null,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = domNode.dataset.csrf;
    return request;
  },
});
