<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-inbetween">
    <comment>Inbetween project</comment>
    <sub-class-of type="application/json"/>
    <icon name="inbetween"/>
    <glob pattern="*.inb"/>
  </mime-type>
</mime-info>
