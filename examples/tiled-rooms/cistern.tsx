<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cistern" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="cistern.png" width="128" height="32"/>
 <tile id="4" type="pillar"/>
 <tile id="5" type="water"/>
 <tile id="6" type="water"/>
</tileset>
