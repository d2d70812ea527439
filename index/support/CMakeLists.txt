# A library of its own, so that `protocol` can link it without the rest of the index.
add_layer(tracelsp_support)
