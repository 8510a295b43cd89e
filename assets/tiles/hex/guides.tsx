<?xml version='1.0' encoding='utf-8'?>
<tileset version="1.8" name="guides" tilewidth="64" tileheight="74" tilecount="8" columns="8">
 <image source="guides.png" width="512" height="74" />
 <tile id="0">
  <properties>
   <property name="skirmish-guide" type="bool" value="true" />
   <property name="height" type="int" value="1" />
   <property name="facing" type="string" value="earth" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="skirmish-guide" type="bool" value="true" />
   <property name="height" type="int" value="2" />
   <property name="facing" type="string" value="earth" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="skirmish-guide" type="bool" value="true" />
   <property name="height" type="int" value="3" />
   <property name="facing" type="string" value="earth" />
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="skirmish-guide" type="bool" value="true" />
   <property name="height" type="int" value="1" />
   <property name="facing" type="string" value="stone" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="skirmish-guide" type="bool" value="true" />
   <property name="height" type="int" value="2" />
   <property name="facing" type="string" value="stone" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="skirmish-guide" type="bool" value="true" />
   <property name="height" type="int" value="3" />
   <property name="facing" type="string" value="stone" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="skirmish-guide" type="bool" value="true" />
   <property name="terrain" type="string" value="door" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="skirmish-guide" type="bool" value="true" />
   <property name="terrain" type="string" value="open-door" />
  </properties>
 </tile>
</tileset>
