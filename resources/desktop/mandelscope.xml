<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mandelscope-location">
    <comment>Mandelscope location</comment>
    <sub-class-of type="text/plain"/>
    <icon name="mandelscope"/>
    <glob pattern="*.mandel.toml"/>
  </mime-type>
  <mime-type type="application/x-kalles-fraktaler-location">
    <comment>Kalles Fraktaler location</comment>
    <sub-class-of type="text/plain"/>
    <icon name="mandelscope"/>
    <glob pattern="*.kfr"/>
  </mime-type>
  <mime-type type="application/x-fraktaler-3-location">
    <comment>Fraktaler 3 location</comment>
    <sub-class-of type="text/plain"/>
    <icon name="mandelscope"/>
    <glob pattern="*.f3.toml"/>
  </mime-type>
  <mime-type type="application/x-xaos-position">
    <comment>XaoS position</comment>
    <sub-class-of type="text/plain"/>
    <icon name="mandelscope"/>
    <glob pattern="*.xpf"/>
  </mime-type>
  <mime-type type="application/x-fractint-parameters">
    <comment>Fractint parameters</comment>
    <sub-class-of type="text/plain"/>
    <icon name="mandelscope"/>
    <glob pattern="*.par" weight="40"/>
  </mime-type>
  <mime-type type="application/x-fractadyne-location">
    <comment>Fractadyne location</comment>
    <sub-class-of type="text/plain"/>
    <icon name="mandelscope"/>
    <glob pattern="*.fdn"/>
  </mime-type>
</mime-info>
