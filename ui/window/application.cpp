#include "ui/window/application.h"
int inbetween::runEditor(char*, const std::string&) { return 0; }
