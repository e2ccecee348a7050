<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="castle" tilewidth="16" tileheight="16" tilecount="592" columns="16">
 <properties>
  <property name="made_with" value="yusha tileset -o tiled/castle.tsx --tile blue_rug,carpet,castle_top,castle_wall,barrel,castle_floor,crate,ledger,light_jars,rubble,shade,small_table,web,armor_stand,banner,bed,bookshelf,brazier,candles,castle_chair,castle_clock,castle_fountain,castle_pillar,castle_stairs_down,castle_stairs_up,castle_table,castle_window,clock_engine,cuckoo_clock,dresser,floor_dial,gargoyle,hourglass,keeper_portrait,light_shelf,tall_clock,telescope,torch,wall_clocks,weapons,castle_nw,castle_ne,castle_sw,castle_se,castle_arch,castle_bay,lamplight,castle_paving,plank_floor,castle_steps,gear"/>
 </properties>
 <image source="castle.png" width="256" height="592"/>
 <tile id="0">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="48">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="80">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="81">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="82">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="83">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="84">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="85">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="86">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="63">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="78">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="79">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="92">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="93">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="94">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="96" type="solid"/>
 <tile id="97" type="solid"/>
 <tile id="98" type="solid"/>
 <tile id="99" type="solid"/>
 <tile id="100" type="solid"/>
 <tile id="101" type="solid"/>
 <tile id="102" type="solid"/>
 <tile id="103" type="solid"/>
 <tile id="112" type="solid"/>
 <tile id="113" type="solid"/>
 <tile id="114" type="solid"/>
 <tile id="115" type="solid"/>
 <tile id="116" type="solid"/>
 <tile id="117" type="solid"/>
 <tile id="118" type="solid"/>
 <tile id="119" type="solid"/>
 <tile id="128" type="solid"/>
 <tile id="129" type="solid"/>
 <tile id="130" type="solid"/>
 <tile id="131" type="solid"/>
 <tile id="132" type="solid"/>
 <tile id="133" type="solid"/>
 <tile id="134" type="solid"/>
 <tile id="135" type="solid"/>
 <tile id="144" type="solid"/>
 <tile id="145" type="solid"/>
 <tile id="146" type="solid"/>
 <tile id="147" type="solid"/>
 <tile id="148" type="solid"/>
 <tile id="149" type="solid"/>
 <tile id="150" type="solid"/>
 <tile id="151" type="solid"/>
 <tile id="160" type="solid"/>
 <tile id="161" type="solid"/>
 <tile id="162" type="solid"/>
 <tile id="163" type="solid"/>
 <tile id="164" type="solid"/>
 <tile id="165" type="solid"/>
 <tile id="166" type="solid"/>
 <tile id="167" type="solid"/>
 <tile id="176" type="solid"/>
 <tile id="177" type="solid"/>
 <tile id="178" type="solid"/>
 <tile id="179" type="solid"/>
 <tile id="180" type="solid"/>
 <tile id="181" type="solid"/>
 <tile id="182" type="solid"/>
 <tile id="104" type="solid"/>
 <tile id="105" type="solid"/>
 <tile id="106" type="solid"/>
 <tile id="107" type="solid"/>
 <tile id="108" type="solid"/>
 <tile id="109" type="solid"/>
 <tile id="110" type="solid"/>
 <tile id="111" type="solid"/>
 <tile id="120" type="solid"/>
 <tile id="121" type="solid"/>
 <tile id="122" type="solid"/>
 <tile id="123" type="solid"/>
 <tile id="124" type="solid"/>
 <tile id="125" type="solid"/>
 <tile id="126" type="solid"/>
 <tile id="127" type="solid"/>
 <tile id="192" type="solid" probability="0.4000"/>
 <tile id="193" type="solid" probability="0.4000"/>
 <tile id="194" type="solid" probability="0.4000"/>
 <tile id="195" type="solid" probability="0.4000"/>
 <tile id="196" type="solid" probability="0.4000"/>
 <tile id="197" type="solid" probability="0.4000"/>
 <tile id="198" type="solid" probability="0.4000"/>
 <tile id="199" type="solid" probability="0.4000"/>
 <tile id="208" type="solid" probability="0.4000"/>
 <tile id="209" type="solid" probability="0.4000"/>
 <tile id="210" type="solid" probability="0.4000"/>
 <tile id="211" type="solid" probability="0.4000"/>
 <tile id="212" type="solid" probability="0.4000"/>
 <tile id="213" type="solid" probability="0.4000"/>
 <tile id="214" type="solid" probability="0.4000"/>
 <tile id="215" type="solid" probability="0.4000"/>
 <tile id="200" type="solid" probability="0.2000"/>
 <tile id="201" type="solid" probability="0.2000"/>
 <tile id="202" type="solid" probability="0.2000"/>
 <tile id="203" type="solid" probability="0.2000"/>
 <tile id="204" type="solid" probability="0.2000"/>
 <tile id="205" type="solid" probability="0.2000"/>
 <tile id="206" type="solid" probability="0.2000"/>
 <tile id="207" type="solid" probability="0.2000"/>
 <tile id="216" type="solid" probability="0.2000"/>
 <tile id="217" type="solid" probability="0.2000"/>
 <tile id="218" type="solid" probability="0.2000"/>
 <tile id="219" type="solid" probability="0.2000"/>
 <tile id="220" type="solid" probability="0.2000"/>
 <tile id="221" type="solid" probability="0.2000"/>
 <tile id="222" type="solid" probability="0.2000"/>
 <tile id="223" type="solid" probability="0.2000"/>
 <tile id="224" type="solid"/>
 <tile id="225">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="226" probability="0.0250">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="227" probability="0.0500">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="228" probability="0.0250">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="229" type="solid"/>
 <tile id="230"/>
 <tile id="231" type="solid">
  <animation>
   <frame tileid="231" duration="666"/>
   <frame tileid="232" duration="666"/>
  </animation>
 </tile>
 <tile id="233" type="solid">
  <animation>
   <frame tileid="233" duration="666"/>
   <frame tileid="234" duration="666"/>
  </animation>
 </tile>
 <tile id="235"/>
 <tile id="236"/>
 <tile id="237"/>
 <tile id="238"/>
 <tile id="239" type="solid"/>
 <tile id="240"/>
 <tile id="241">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="257" type="solid"/>
 <tile id="242"/>
 <tile id="258"/>
 <tile id="243" type="solid"/>
 <tile id="259" type="solid"/>
 <tile id="244" type="solid"/>
 <tile id="245" type="solid"/>
 <tile id="260" type="solid"/>
 <tile id="261" type="solid"/>
 <tile id="246">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="246" duration="133"/>
   <frame tileid="247" duration="133"/>
   <frame tileid="248" duration="133"/>
  </animation>
 </tile>
 <tile id="262" type="solid">
  <animation>
   <frame tileid="262" duration="133"/>
   <frame tileid="263" duration="133"/>
   <frame tileid="264" duration="133"/>
  </animation>
 </tile>
 <tile id="249">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="265" type="solid"/>
 <tile id="250">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="266" type="solid"/>
 <tile id="251"/>
 <tile id="252"/>
 <tile id="267"/>
 <tile id="268"/>
 <tile id="253">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="253" duration="200"/>
   <frame tileid="272" duration="200"/>
   <frame tileid="274" duration="200"/>
  </animation>
 </tile>
 <tile id="254">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="254" duration="200"/>
   <frame tileid="273" duration="200"/>
   <frame tileid="275" duration="200"/>
  </animation>
 </tile>
 <tile id="269" type="solid">
  <animation>
   <frame tileid="269" duration="200"/>
   <frame tileid="288" duration="200"/>
   <frame tileid="290" duration="200"/>
  </animation>
 </tile>
 <tile id="270" type="solid">
  <animation>
   <frame tileid="270" duration="200"/>
   <frame tileid="289" duration="200"/>
   <frame tileid="291" duration="200"/>
  </animation>
 </tile>
 <tile id="276">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="292">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="308" type="solid"/>
 <tile id="277">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="278">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="279">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="293" type="solid"/>
 <tile id="294" type="solid"/>
 <tile id="295" type="solid"/>
 <tile id="280" type="solid"/>
 <tile id="281" type="solid"/>
 <tile id="282" type="solid"/>
 <tile id="296" type="solid"/>
 <tile id="297" type="solid"/>
 <tile id="298" type="solid"/>
 <tile id="312">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="313">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="314">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="283" type="solid"/>
 <tile id="284" type="solid"/>
 <tile id="285" type="solid"/>
 <tile id="286" type="solid"/>
 <tile id="299" type="solid"/>
 <tile id="300" type="solid"/>
 <tile id="301" type="solid"/>
 <tile id="302" type="solid"/>
 <tile id="287"/>
 <tile id="303"/>
 <tile id="320">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="321">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="336" type="solid"/>
 <tile id="337" type="solid"/>
 <tile id="322"/>
 <tile id="338"/>
 <tile id="323">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="339" type="solid"/>
 <tile id="324"/>
 <tile id="325"/>
 <tile id="326"/>
 <tile id="327"/>
 <tile id="328"/>
 <tile id="329"/>
 <tile id="330"/>
 <tile id="340"/>
 <tile id="341"/>
 <tile id="342"/>
 <tile id="343"/>
 <tile id="344"/>
 <tile id="345"/>
 <tile id="346"/>
 <tile id="356"/>
 <tile id="357"/>
 <tile id="358"/>
 <tile id="359"/>
 <tile id="360"/>
 <tile id="361"/>
 <tile id="362"/>
 <tile id="372"/>
 <tile id="373"/>
 <tile id="374"/>
 <tile id="375"/>
 <tile id="376"/>
 <tile id="377"/>
 <tile id="378"/>
 <tile id="388"/>
 <tile id="389"/>
 <tile id="390"/>
 <tile id="391"/>
 <tile id="392"/>
 <tile id="393"/>
 <tile id="394"/>
 <tile id="331">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="347" type="solid"/>
 <tile id="332">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="348" type="solid"/>
 <tile id="333"/>
 <tile id="334"/>
 <tile id="349"/>
 <tile id="350"/>
 <tile id="400" type="solid">
  <animation>
   <frame tileid="400" duration="666"/>
   <frame tileid="402" duration="666"/>
  </animation>
 </tile>
 <tile id="401" type="solid">
  <animation>
   <frame tileid="401" duration="666"/>
   <frame tileid="403" duration="666"/>
  </animation>
 </tile>
 <tile id="416" type="solid">
  <animation>
   <frame tileid="416" duration="666"/>
   <frame tileid="418" duration="666"/>
  </animation>
 </tile>
 <tile id="417" type="solid">
  <animation>
   <frame tileid="417" duration="666"/>
   <frame tileid="419" duration="666"/>
  </animation>
 </tile>
 <tile id="404" type="solid">
  <animation>
   <frame tileid="404" duration="666"/>
   <frame tileid="406" duration="666"/>
  </animation>
 </tile>
 <tile id="405" type="solid">
  <animation>
   <frame tileid="405" duration="666"/>
   <frame tileid="407" duration="666"/>
  </animation>
 </tile>
 <tile id="420" type="solid">
  <animation>
   <frame tileid="420" duration="666"/>
   <frame tileid="422" duration="666"/>
  </animation>
 </tile>
 <tile id="421" type="solid">
  <animation>
   <frame tileid="421" duration="666"/>
   <frame tileid="423" duration="666"/>
  </animation>
 </tile>
 <tile id="408">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="424" type="solid"/>
 <tile id="409">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="410">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="425" type="solid"/>
 <tile id="426" type="solid"/>
 <tile id="411">
  <animation>
   <frame tileid="411" duration="133"/>
   <frame tileid="412" duration="133"/>
   <frame tileid="413" duration="133"/>
  </animation>
 </tile>
 <tile id="427">
  <animation>
   <frame tileid="427" duration="133"/>
   <frame tileid="428" duration="133"/>
   <frame tileid="429" duration="133"/>
  </animation>
 </tile>
 <tile id="414"/>
 <tile id="415"/>
 <tile id="430"/>
 <tile id="431"/>
 <tile id="432"/>
 <tile id="433"/>
 <tile id="448"/>
 <tile id="449"/>
 <tile id="434"/>
 <tile id="435"/>
 <tile id="436"/>
 <tile id="450"/>
 <tile id="451"/>
 <tile id="452"/>
 <tile id="466"/>
 <tile id="467"/>
 <tile id="468"/>
 <tile id="482"/>
 <tile id="483" type="solid"/>
 <tile id="484" type="solid"/>
 <tile id="498"/>
 <tile id="499" type="solid"/>
 <tile id="500"/>
 <tile id="437"/>
 <tile id="438"/>
 <tile id="439"/>
 <tile id="453"/>
 <tile id="454"/>
 <tile id="455"/>
 <tile id="469"/>
 <tile id="470"/>
 <tile id="471"/>
 <tile id="485" type="solid"/>
 <tile id="486" type="solid"/>
 <tile id="487"/>
 <tile id="501"/>
 <tile id="502" type="solid"/>
 <tile id="503"/>
 <tile id="440"/>
 <tile id="441" type="solid"/>
 <tile id="442"/>
 <tile id="456"/>
 <tile id="457" type="solid"/>
 <tile id="458" type="solid"/>
 <tile id="472"/>
 <tile id="473"/>
 <tile id="474"/>
 <tile id="443"/>
 <tile id="444" type="solid"/>
 <tile id="445"/>
 <tile id="459" type="solid"/>
 <tile id="460" type="solid"/>
 <tile id="461"/>
 <tile id="475"/>
 <tile id="476"/>
 <tile id="477"/>
 <tile id="512"/>
 <tile id="513">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="514"/>
 <tile id="528"/>
 <tile id="529">
  <properties>
   <property name="above" type="bool" value="true"/>
   <property name="no_landing" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="530"/>
 <tile id="544"/>
 <tile id="545"/>
 <tile id="546"/>
 <tile id="515"/>
 <tile id="516"/>
 <tile id="517"/>
 <tile id="531"/>
 <tile id="532"/>
 <tile id="533"/>
 <tile id="518"/>
 <tile id="519"/>
 <tile id="520"/>
 <tile id="534"/>
 <tile id="535"/>
 <tile id="536"/>
 <tile id="550"/>
 <tile id="551"/>
 <tile id="552"/>
 <tile id="521">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="522" probability="0.0500">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="523" probability="0.1000">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="524">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="525">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="526">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="527">
  <properties>
   <property name="bridge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="560" type="solid"/>
 <tile id="561" type="solid"/>
 <tile id="576" type="solid"/>
 <tile id="577" type="solid"/>
 <wangsets>
  <wangset name="blue_rug" type="mixed" tile="0">
   <wangcolor name="blue_rug" color="#ff7700" tile="0" probability="1"/>
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="2" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="3" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="4" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="5" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="6" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="7" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="16" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="17" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="18" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="19" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="20" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="21" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="22" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="23" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="32" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="33" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="34" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="35" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="36" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="37" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="38" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="39" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="48" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="49" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="50" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="51" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="52" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="53" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="54" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="55" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="64" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="65" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="66" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="67" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="68" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="69" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="70" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="71" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="80" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="81" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="82" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="83" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="84" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="85" wangid="0,0,0,0,1,0,0,0"/>
  </wangset>
  <wangset name="carpet" type="mixed" tile="8">
   <wangcolor name="carpet" color="#ff7700" tile="8" probability="1"/>
   <wangtile tileid="8" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="9" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="10" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="11" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="12" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="13" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="14" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="15" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="24" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="25" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="26" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="27" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="28" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="29" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="30" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="31" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="40" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="41" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="42" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="43" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="44" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="45" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="46" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="47" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="56" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="57" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="58" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="59" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="60" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="61" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="62" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="63" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="72" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="73" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="74" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="75" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="76" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="77" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="78" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="79" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="88" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="89" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="90" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="91" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="92" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="93" wangid="0,0,0,0,1,0,0,0"/>
  </wangset>
  <wangset name="castle_top" type="mixed" tile="96">
   <wangcolor name="castle_top" color="#ff7700" tile="96" probability="1"/>
   <wangtile tileid="96" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="97" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="98" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="99" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="100" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="101" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="102" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="103" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="112" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="113" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="114" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="115" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="116" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="117" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="118" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="119" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="128" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="129" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="130" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="131" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="132" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="133" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="134" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="135" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="144" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="145" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="146" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="147" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="148" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="149" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="150" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="151" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="160" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="161" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="162" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="163" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="164" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="165" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="166" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="167" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="176" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="177" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="178" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="179" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="180" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="181" wangid="0,0,0,0,1,0,0,0"/>
  </wangset>
  <wangset name="castle_wall" type="edge" tile="104">
   <wangcolor name="castle_wall" color="#ff7700" tile="104" probability="1"/>
   <wangtile tileid="104" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="105" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="106" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="107" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="108" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="109" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="110" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="111" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="120" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="121" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="122" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="123" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="124" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="125" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="126" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="192" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="193" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="194" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="195" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="196" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="197" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="198" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="199" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="208" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="209" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="210" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="211" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="212" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="213" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="214" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="200" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="201" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="202" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="203" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="204" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="205" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="206" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="207" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="216" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="217" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="218" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="219" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="220" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="221" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="222" wangid="0,0,0,0,1,0,0,0"/>
  </wangset>
 </wangsets>
</tileset>
