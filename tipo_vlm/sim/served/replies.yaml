# What Android's shell tools print, cut down to the lines that adb clients read.
properties:
  ro.build.version.sdk: "33"
  ro.build.version.release: "13"
  ro.product.manufacturer: tipo
  ro.product.model: Simulator
  ro.product.name: tipo
  ro.product.device: tipo
  sys.boot_completed: "1"

two_displays: |
  [Warning] Multiple displays were found, but no display id was specified! Defaulting to the first display found.
display_id: 'Display {id} (HWC display {number}): port={number} pnpId=SIM displayName="panel_{number}"'
miui: |
  java.io.FileNotFoundException: /data/system/theme_config/theme_compatibility.xml: open failed: ENOENT
  	at libcore.io.IoBridge.open(IoBridge.java:574)
no_injection: "java.lang.SecurityException: Injecting to another application requires INJECT_EVENTS permission"
untypable: |-
  Exception occurred while executing 'text':
  java.lang.NullPointerException: Attempt to get length of null array
broadcast: |-
  Broadcasting: Intent {{ act={action} flg=0x400000 (has extras) }}
  Broadcast completed: result=0
started: |-
  Starting: Intent {{ cmp={activity} }}
  Status: ok
  LaunchState: COLD
  Activity: {activity}
  Complete
not_started: |-
  Starting: Intent {{ cmp={activity} }}
  Error type 3
  Error: Activity class {{{activity}}} does not exist.
resolved: |-
  priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false
  {package}/.Main
found: |2-
    Activity #{number}:
      priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false
      {package}/.Main
keyboard: |-
  {id}:
    mId={id} mSettingsActivityName=null
    mIsDefaultResId=0x0

dumpsys:
  window policy: |
    WINDOW MANAGER POLICY STATE (dumpsys window policy)
        KeyguardServiceDelegate
          showing={locked}
          showingAndNotOccluded=true
          inputRestricted={locked}
          occluded=false
          screenState=SCREEN_STATE_{screen}
          interactiveState=INTERACTIVE_STATE_{interactive}
  window displays: |
    WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)
      Display: mDisplayId=0 rootTasks=2
      mCurrentFocus={focus}
      mFocusedApp=ActivityRecord{{a646676 u0 {package}/.Main t12}}
  window windows: |
    WINDOW MANAGER WINDOWS (dumpsys window windows)
      Window #0 Window{{27c41d0 u0 StatusBar}}:
        mAttrs={{(0,0)(fillx24) gr=TOP ty=STATUS_BAR fmt=TRANSLUCENT
          fl=NOT_FOCUSABLE HARDWARE_ACCELERATED}}
      Window #1 Window{{5e9b13b u0 {package}/{package}.Main}}:
        mOwnerUid=10123 showForAllUsers=false package={package} appop=NONE
        mAttrs={{(0,0)(fillxfill) ty=BASE_APPLICATION
          fl=LAYOUT_IN_SCREEN{secure} HARDWARE_ACCELERATED
          bhv=DEFAULT}}
        Requested w={width} h={height}
        isVisible=true
      mTopFocusedDisplayId=0
  activity activities: |
    ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)
        mResumedActivity: ActivityRecord{{a646676 u0 {package}/.Main t12}}
  activity top: |
    TASK {package} id=12 userId=0
      ACTIVITY {package}/.Main a646676 pid=4321
  display: |
    DISPLAY MANAGER (dumpsys display)
      mViewports=[DisplayViewport{{type=INTERNAL, valid=true, displayId=0, orientation={rotation}, deviceWidth={width}, deviceHeight={height}}}]
  power: |
    POWER MANAGER (dumpsys power)
      mWakefulness={wakefulness}
