<?xml version='1.0' encoding='utf-8'?>
<tileset version="1.8" name="props" tilewidth="96" tileheight="96" tilecount="64" columns="8">
 <tileoffset x="-16" y="11" />
 <image source="../props.png" width="768" height="768" />
 <tile id="0" type="bush">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="1" type="bush">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="2" type="bush">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="3" type="bush">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="4" type="bush">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="5" type="bush">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="6" type="bush">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="7" type="bush">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="8" type="tree">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="9" type="tree">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="10" type="tree">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="11" type="tree">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="12" type="autumn-tree">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="13" type="autumn-tree">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="14" type="autumn-bush">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="15" type="autumn-bush">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="16" type="pine">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="17" type="pine">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="18" type="snowy-pine">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="19" type="snowy-pine">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="20" type="boulder">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="21" type="boulder">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="22" type="boulder">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="23" type="boulder">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="24" type="pillar">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="25" type="stores">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="26" type="stores">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="27" type="stores">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="28" type="tent">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="29" type="tent">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="30" type="campfire">
  <properties>
   <property name="terrain" value="rough" />
  </properties>
 </tile>
 <tile id="31" type="bones" />
 <tile id="32" type="bridge">
  <properties>
   <property name="terrain" value="open" />
  </properties>
 </tile>
 <tile id="33" type="bridge">
  <properties>
   <property name="terrain" value="open" />
  </properties>
 </tile>
 <tile id="34" type="bridge">
  <properties>
   <property name="terrain" value="open" />
  </properties>
 </tile>
 <tile id="35" type="bridge">
  <properties>
   <property name="terrain" value="open" />
  </properties>
 </tile>
 <tile id="36" type="bridge">
  <properties>
   <property name="terrain" value="open" />
  </properties>
 </tile>
 <tile id="37" type="bridge">
  <properties>
   <property name="terrain" value="open" />
  </properties>
 </tile>
 <tile id="38" type="bridge">
  <properties>
   <property name="terrain" value="open" />
  </properties>
 </tile>
 <tile id="39" type="bridge">
  <properties>
   <property name="terrain" value="open" />
  </properties>
 </tile>
 <tile id="40" type="flowers" />
 <tile id="41" type="flowers" />
 <tile id="42" type="flowers" />
 <tile id="43" type="pebbles" />
 <tile id="44" type="pebbles" />
 <tile id="45" type="pebbles" />
 <tile id="46" type="reeds" />
 <tile id="47" type="reeds" />
 <tile id="48" type="reeds" />
 <tile id="49" type="lilies" />
 <tile id="50" type="lilies" />
 <tile id="51" type="bones" />
 <tile id="52" type="altar">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="53" type="grave">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="54" type="grave">
  <properties>
   <property name="terrain" value="cover" />
  </properties>
 </tile>
 <tile id="55" type="log">
  <properties>
   <property name="terrain" value="rough" />
  </properties>
 </tile>
 <tile id="56" type="log">
  <properties>
   <property name="terrain" value="rough" />
  </properties>
 </tile>
</tileset>
