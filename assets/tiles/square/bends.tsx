<?xml version='1.0' encoding='utf-8'?>
<tileset version="1.8" name="bends" tilewidth="96" tileheight="96" tilecount="48" columns="8">
 <tileoffset x="-16" y="16" />
 <image source="bends.png" width="768" height="576" />
</tileset>
