<?xml version='1.0' encoding='utf-8'?>
<tileset version="1.8" name="spawns" tilewidth="40" tileheight="40" tilecount="8" columns="8" objectalignment="topleft">
 <image source="skirmish-spawns.png" width="320" height="40" />
</tileset>
