#!/bin/bash
# Real Unreal levels convert to .map files that are solid in the same places, keep their texels, and are sealed.
# Their movers pass through their key frames in glTF.
. tests/checks/lib/common.sh

# A level in a game's folders finds its textures, and takes them along to a .map.
mkdir "$scratch"/{Maps,Textures,port}
cp tests/data/unreal/room.unr "$scratch/Maps"
cp tests/data/unreal/Castle.utx "$scratch/Textures"
quietly "$levelc" --strict "$scratch/Maps/room.unr" -o "$scratch/room.glb" -o "$scratch/port/room.map" \
    --set map.write_textures=true
rm -r "$scratch/Textures"
quietly "$levelc" --strict "$scratch/port/room.map" -o "$scratch/port/room.glb"

need_shared
levels=$shared/levels/unreal
export PYTHONPATH=$shared/tools PYTHONDONTWRITEBYTECODE=1
cd "$scratch"

same_space() { quietly /usr/bin/python3 "$shared/tools/t3dcheck.py" "$levels/$1.t3d" "$2"; }
same_texels() { /usr/bin/python3 "$root/tests/checks/unreal/judge.py" "$levels/$1.t3d" "${@:2}" || fail "texels of $2"; }
at_most() { (($(grep -c '^// brush' "$2") <= $1)) || fail "$2 has more than $1 brushes"; }

for level in "$levels"/*.{t3d,unr}; do
    name=$(basename "$level")
    quietly "$build/bin/t3d2map" "$level" -o "$name.map" --obj "$name.obj"
    "$levelc" -q "$name.map" -o read-back.lun 2>said || fail "$(<said)"
    # These levels come without their images, which is all that there may be to say of them.
    ! grep -v '\[room-behind-missing-image\]$' said || fail "$name.map does not read back cleanly"
    if grep -qai vertex "$level"; then
        grep -q '^f ' "$name.obj" || fail "$name.obj has no faces"
    fi
done

for name in Entry WheelOfTime deck16 DM-Liandri SCR-CityStreet; do
    quietly "$levelc" --set optimize.require_seal=true "$name.t3d.map" -o sealed.lun
    quietly "$levelc" --set optimize.require_seal=true "$levels/$name.t3d" -o sealed.lun
done
for name in Entry WheelOfTime deck16 DM-Liandri SCR-CityStreet test_map cube test; do
    same_space "$name" "$name.t3d.map"
    same_texels "$name" "$name.t3d.map" --inlays
done
same_space poly-test poly-test.t3d.map
same_space SCR-CityStreet SCR-CityStreet.unr.map
quietly "$levelc" --set optimize.require_seal=true SCR-CityStreet.unr.map -o sealed.lun

quietly "$levelc" --set unreal.source_brushes=true --set unreal.inlays=false "$levels/SCR-CityStreet.unr" -o flush.map
same_space SCR-CityStreet flush.map
same_texels SCR-CityStreet flush.map

for level in "$root/docs/examples/cistern.t3d" "$levels"/{deck16,DM-Liandri}.t3d; do
    quietly "$levelc" "$level" -o moving.glb
    /usr/bin/python3 "$root/tests/checks/unreal/moves.py" "$level" moving.glb || fail "the movers of $level"
done

at_most 41 Entry.t3d.map
at_most 341 SCR-CityStreet.t3d.map
