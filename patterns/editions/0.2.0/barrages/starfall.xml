<?xml version="1.0" encoding="UTF-8"?>
<!-- Shells arc out to each side, and burst into rings that sink like willow fireworks. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">

  <action label="top">
    <repeat>
      <times>4</times>
      <action>
        <fireRef label="launch"><param>-1</param></fireRef>
        <wait>75 - 35 * $rank</wait>
        <fireRef label="launch"><param>1</param></fireRef>
        <wait>75 - 35 * $rank</wait>
      </action>
    </repeat>
  </action>

  <!-- $1: the side. -->
  <fire label="launch">
    <direction type="absolute">$1 * (25 + 45 * $rand)</direction>
    <speed>3.5 + 1.5 * $rand</speed>
    <bullet>
      <action>
        <changeSpeed><speed>0.5</speed><term>45</term></changeSpeed>
        <accel><vertical>1.2</vertical><term>45</term></accel>
        <wait>45</wait>
        <repeat>
          <times>24</times>
          <action>
            <fire>
              <direction type="sequence">15</direction>
              <bullet><speed>2.4</speed><actionRef label="sink"/></bullet>
            </fire>
          </action>
        </repeat>
        <repeat>
          <times>18</times>
          <action>
            <fire>
              <direction type="sequence">20</direction>
              <bullet><speed>1.6</speed><actionRef label="sink"/></bullet>
            </fire>
          </action>
        </repeat>
        <repeat>
          <times>10</times>
          <action>
            <fire>
              <direction type="sequence">36</direction>
              <bullet><speed>0.8</speed><actionRef label="sink"/></bullet>
            </fire>
          </action>
        </repeat>
        <vanish/>
      </action>
    </bullet>
  </fire>

  <action label="sink">
    <changeSpeed><speed>0.25</speed><term>55</term></changeSpeed>
    <wait>30</wait>
    <accel><vertical>1 + 0.7 * $rank</vertical><term>120</term></accel>
  </action>
</bulletml>
