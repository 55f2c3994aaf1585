set(headers <QtWidgets/QApplication> <QtWidgets/QBoxLayout> <QtWidgets/QComboBox> <QtWidgets/QDialog> <QtWidgets/QLabel>
    <QtWidgets/QLineEdit> <QtWidgets/QMenu> <QtWidgets/QToolButton> <QtGui/QPainter> <QtGui/QMouseEvent> <QtCore/QTimer>
    <deque> core/evaluate/values.h core/features/framework/catalogue.h ui/session/editor_session.h ui/widgets/text.h)
inbetween_headers(ui_headers LEVEL -O1 USES Qt6::Widgets HEADERS ${headers})
inbetween_headers(ui_headers_light LEVEL -Og USES Qt6::Widgets HEADERS ${headers})

# Resources are named from their folder down, icons by their file alone, and the manual's files from docs/ down.
file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/resources/* ${PROJECT_SOURCE_DIR}/docs/*)
list(FILTER resources EXCLUDE REGEX "^resources/languages/|^resources/examples/(film/|[^/]*$)")
foreach(resource ${resources})
    string(REGEX REPLACE "^resources/(icons/)[^/]*/" "\\1" alias ${resource})
    string(REGEX REPLACE "^resources/" "" alias ${alias})
    string(APPEND listed "<file alias=\"${alias}\">${PROJECT_SOURCE_DIR}/${resource}</file>\n")
endforeach()
file(CONFIGURE OUTPUT resources.qrc CONTENT "<RCC><qresource prefix=\"/\">\n${listed}</qresource></RCC>\n")
# This patches the bytes into an object file, where they would otherwise be compiled as an array. The default compression
# takes ten seconds, and saves little.
qt_add_big_resources(packed ${CMAKE_CURRENT_BINARY_DIR}/resources.qrc OPTIONS --compress-algo zlib)
add_library(ui_resources STATIC ${packed})
set_target_properties(ui_resources PROPERTIES LINKER_LANGUAGE CXX)

inbetween_module(ui_state widgets session editing state HEADERS ui_headers_light USES core_script Qt6::Widgets
    HIDES $<LINK_LIBRARY:WHOLE_ARCHIVE,ui_resources> Qt6::Svg Qt6::Multimedia)
set_target_properties(ui_state PROPERTIES AUTOMOC ON)
inbetween_module(ui_curves curves HEADERS ui_headers USES ui_state)
inbetween_module(ui_panels outliner inspector rig face preview morph shots script HEADERS ui_headers_light USES ui_curves)
inbetween_module(ui_timeline timeline HEADERS ui_headers USES ui_curves)
inbetween_module(ui_viewport viewport/drawing viewport/view viewport/tools viewport/paths viewport/meshes viewport/rig
    viewport/review viewport/motion viewport/footage viewport/panel HEADERS ui_headers USES ui_state
    HIDES Qt6::3DCore Qt6::3DRender meshoptimizer::meshoptimizer)
inbetween_module(ui window window/files HEADERS ui_headers_light
    USES ui_panels ui_timeline ui_viewport)
