inbetween_module(ui window HEADERS core_headers)
