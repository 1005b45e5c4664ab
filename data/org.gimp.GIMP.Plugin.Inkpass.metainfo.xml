<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.Inkpass</id>
  <extends>org.gimp.GIMP</extends>
  <name>Inkpass</name>
  <summary>Turn 3D data into drawings that look made by hand</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <developer id="org.gimp.inkpass">
    <name>The Inkpass authors</name>
  </developer>
  <description>
    <p>
      Inkpass draws a renderer’s passes, a mesh or a volume scan as a colored sketch, a line drawing, pen-and-ink
      hatching, a technical illustration, pen-drawn trees or a stipple drawing. It finds lines and form in the geometry.
    </p>
    <p>Drawings become layers, paths or SVG files for a pen plotter, and scripts can draw whole animations.</p>
  </description>
  <!-- A placeholder: AppStream demands a home page, and the project has none yet. -->
  <url type="homepage">https://inkpass.invalid/</url>
  <provides>
    <binary>inkpass-batch</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-26"/>
  </releases>
</component>
