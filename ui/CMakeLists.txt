set(headers <QtWidgets/QApplication> <QtWidgets/QBoxLayout> <QtWidgets/QComboBox> <QtWidgets/QDialog> <QtWidgets/QLabel>
    <QtWidgets/QLineEdit> <QtWidgets/QMenu> <QtWidgets/QToolButton> <QtGui/QPainter> <QtGui/QMouseEvent> <QtCore/QTimer>
    <deque> core/evaluate/values.h core/features/framework/catalogue.h ui/session/editor_session.h ui/widgets/text.h)
inbetween_headers(ui_headers USES Qt6::Widgets HEADERS ${headers})
inbetween_headers(ui_headers_light LIGHT USES Qt6::Widgets HEADERS ${headers})

# Resources are named from their folder down, icons by their file alone, and the manual's files from docs/ down.
file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
file(GLOB_RECURSE icons ${PROJECT_SOURCE_DIR}/resources/icons/*)
foreach(icon ${icons})
    cmake_path(GET icon FILENAME name)
    set_source_files_properties(${icon} PROPERTIES QT_RESOURCE_ALIAS icons/${name})
endforeach()
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/ui_resources.cpp CONTENT "")
add_library(ui_resources STATIC ${CMAKE_CURRENT_BINARY_DIR}/ui_resources.cpp)
target_link_libraries(ui_resources PRIVATE Qt6::Core)
qt_add_resources(ui_resources resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources}
    OPTIONS --compress-algo zlib) # The default takes ten seconds, and saves little.
qt_add_resources(ui_resources manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual} OPTIONS --compress-algo zlib)

inbetween_module(ui_state widgets session editing state HEADERS ui_headers_light USES core Qt6::Widgets
    HIDES ui_resources Qt6::Svg Qt6::Multimedia)
set_target_properties(ui_state PROPERTIES AUTOMOC ON)
inbetween_module(ui_curves curves HEADERS ui_headers USES ui_state)
inbetween_module(ui_panels outliner inspector rig preview morph HEADERS ui_headers_light USES ui_curves)
inbetween_module(ui_timeline timeline HEADERS ui_headers USES ui_curves)
inbetween_module(ui_viewport viewport/drawing viewport/view viewport/tools viewport/paths viewport/meshes viewport/rig
    viewport/panel HEADERS ui_headers USES ui_state HIDES Qt6::3DCore Qt6::3DRender)
inbetween_module(ui window window/files HEADERS ui_headers_light
    USES ui_panels ui_timeline ui_viewport)
